import { readBackup } from "../../history/backup.ts";
import { restore } from "../restore.ts";
import { addDelivery, changeDelivery, deleteDelivery, judgeRelationships, keepApart } from "./deliveries.ts";
import type { Done, Edit } from "./edit.ts";
import { addSteps, deleteStep, moveStep, replaceStep } from "./fixes.ts";
import { importDeliveryPlan, importPlan } from "./import-plan.ts";
import { addLibrary, deleteGroup, deleteLibrary, importLibrary, saveGroup } from "./libraries.ts";
import { moveRun, renameDataset } from "./move.ts";
import { deleteScript, removeReference, saveReference, saveScript } from "./resources.ts";
import { annotate, decide, withdraw } from "./review.ts";
import { addRules, copyRule, deleteRule, saveRule } from "./rules.ts";
import { addRun, adoptRuns, deleteDataset, deleteRun, updateRun } from "./runs.ts";
import {
  applyLibraryGroup,
  changeColumn,
  changeReading,
  changeSettings,
  keepFiles,
  removeLibraryGroup,
} from "./settings.ts";
import { deleteTag, renameCollection, saveTag, tagCollection } from "./tags.ts";

async function restoreBackup({ workspace, now }: Edit, { backup }: { backup: Blob }): Promise<Done> {
  return {
    title: "Restored what the workspace lacked",
    notes: await restore(workspace, await readBackup(backup), now),
  };
}

/** Everything that a user can do to the workspace. */
const HANDLERS = {
  ...{ addRun, adoptRuns, updateRun, moveRun, deleteRun, renameDataset, deleteDataset, keepFiles },
  ...{ addDelivery, changeDelivery, deleteDelivery, keepApart, judgeRelationships, importDeliveryPlan },
  ...{ decide, annotate, withdraw },
  ...{ changeSettings, changeReading, changeColumn, importPlan, applyLibraryGroup, removeLibraryGroup },
  ...{ saveRule, addRules, copyRule, deleteRule, saveScript, deleteScript, saveReference, removeReference },
  ...{ addSteps, replaceStep, moveStep, deleteStep },
  ...{ addLibrary, importLibrary, deleteLibrary, saveGroup, deleteGroup },
  ...{ saveTag, deleteTag, tagCollection, renameCollection, restoreBackup },
};

type Handlers = typeof HANDLERS;

/** A command is data: its type, and what the handler of that name takes. */
export type Command = {
  [Type in keyof Handlers]: { type: Type } & Parameters<Handlers[Type]>[1];
}[keyof Handlers];

export type CommandOf<Type extends Command["type"]> = Extract<Command, { type: Type }>;

export const carryOut = (edit: Edit, command: Command): Promise<Done> =>
  (HANDLERS[command.type] as (edit: Edit, command: Command) => Promise<Done>)(edit, command);
