import { replacing } from "../../basics/lists.ts";
import { list, quote } from "../../basics/wording.ts";
import { keepLatest } from "../../history/kept.ts";
import type { Change } from "../../history/store.ts";
import { LAYERS, type LayerKey } from "../../layers/index.ts";
import type { WrittenPlan } from "../../plan/plan.ts";
import type { ColumnSettings } from "../../profile/profile.ts";
import type { ReadSettings } from "../../read/settings.ts";
import { withColumn } from "../column-settings.ts";
import { libraryNameOf } from "../libraries.ts";
import { placeOfUse, type WrittenUse } from "../merge.ts";
import { withReading } from "../readings.ts";
import { willBeInError } from "../rule-set.ts";
import { scriptsInReach, strandedRules } from "../scripts.ts";
import { type Done, type Edit, editPlan } from "./edit.ts";
import { requireGroup } from "./libraries.ts";
import { collectionCalled } from "./tags.ts";

const SETTINGS = {
  passMark: "the pass mark",
  tags: "the tags",
  collection: "the collection",
  key: "the key",
  read: "the reading",
  untranslated: "the list of what is not checked",
};

type Settings = Pick<WrittenPlan, keyof typeof SETTINGS | LayerKey>;

/** Sets the keys that `settings` has. One that is undefined goes back to its default. */
export async function changeSettings(
  edit: Edit,
  { dataset, settings }: { dataset: string; settings: Settings },
): Promise<Done> {
  // An imported plan brings its collection's tags along, and they don't follow it into another.
  const collectionTags = "collection" in settings ? { collectionTags: undefined } : {};
  const joined = settings.collection && {
    collection: await collectionCalled(edit.workspace, settings.collection),
  };
  await editPlan(edit, dataset, (plan) => ({ ...plan, ...settings, ...collectionTags, ...joined }));
  const names = (Object.keys(settings) as (keyof Settings)[]).map((key) =>
    key in LAYERS
      ? `the settings for ${LAYERS[key as LayerKey].title.toLowerCase()}`
      : SETTINGS[key as keyof typeof SETTINGS],
  );
  return { title: `Changed ${list(names)} of ${quote(dataset)}`, dataset };
}

/** Changes some of the reading, and leaves the rest. */
export async function changeReading(
  edit: Edit,
  { dataset, change }: { dataset: string; change: ReadSettings },
): Promise<Done> {
  await editPlan(edit, dataset, (plan) => withReading(plan, change));
  return { title: `Changed the reading of ${quote(dataset)}`, dataset };
}

export async function changeColumn(
  edit: Edit,
  { dataset, column, change }: { dataset: string; column: string; change: ColumnSettings },
): Promise<Done> {
  await editPlan(edit, dataset, (plan) => withColumn(plan, column, change));
  return { title: `Changed the ${list(Object.keys(change))} of ${quote(column)}`, dataset };
}

/** Starts to keep a dataset's latest files, with the records in `files`, or stops and removes them. */
export async function keepFiles(
  edit: Edit,
  { dataset, isKeeping, files }: { dataset: string; isKeeping: boolean; files: Change[] },
): Promise<Done> {
  await editPlan(edit, dataset, (plan) => ({ ...plan, keepLatest: isKeeping || undefined }));
  for (const file of files) await keepLatest(edit.workspace.history, dataset, file, isKeeping);
  return {
    title: `${isKeeping ? "Started" : "Stopped"} keeping the latest files of ${quote(dataset)}`,
    dataset,
  };
}

interface Applying {
  dataset: string;
  use: WrittenUse;
  /** The use that it takes the place of. */
  replaces?: WrittenUse;
}

export async function applyLibraryGroup(
  edit: Edit,
  { dataset, use, replaces = use }: Applying,
): Promise<Done> {
  await requireGroup(edit.workspace, { library: libraryNameOf(use.file), group: use.group });
  await editPlan(edit, dataset, (plan) => ({
    ...plan,
    libraries: replacing(plan.libraries ?? [], (other) => placeOfUse(other) === placeOfUse(replaces), use),
  }));
  return { title: `Applied ${quote(use.group)}`, dataset };
}

export async function removeLibraryGroup(
  edit: Edit,
  { dataset, use }: Omit<Applying, "replaces">,
): Promise<Done> {
  const stored = await edit.workspace.libraries.all();
  await editPlan(edit, dataset, (before) => {
    const { libraries = [] } = before;
    const at = libraries.findIndex((other) => placeOfUse(other) === placeOfUse(use));
    const plan = { ...before, libraries: libraries.filter((_, position) => position !== at) };
    const stranded = strandedRules(plan, scriptsInReach(before, stored), scriptsInReach(plan, stored));
    if (stranded.length > 0)
      edit.confirm({
        question: `Remove ${quote(use.group)}, with its scripts?`,
        consequences: [willBeInError(stranded)],
        action: "Remove",
      });
    return plan;
  });
  return { title: `Removed ${quote(use.group)}`, dataset };
}
