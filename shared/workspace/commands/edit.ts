import { UserError } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import type { RunSummary } from "../../history/run.ts";
import { updatePlan } from "../update-plan.ts";
import type { Workspace } from "../workspace.ts";

/** A question that must be answered with yes before a command takes effect. */
export interface Confirmation {
  question: string;
  /** What else it affects, in sentences. */
  consequences: string[];
  /** The label of the button that agrees. */
  action: string;
}

/** What a command did. */
export interface Done {
  /** In the past tense, without a full stop. Without one, it is upkeep that Undo passes over. */
  title?: string;
  /** The dataset that it was about, and the run that it made or moved. */
  dataset?: string;
  run?: string;
  /** The datasets and deliveries that got another name, so that unsaved work can follow them. */
  renamed?: [from: string, to: string][];
  /** What the user should know besides. */
  notes?: string[];
}

/** What a command works with. Its writes are held back until it has finished, and any confirmation is given. */
export interface Edit {
  workspace: Workspace;
  now: Date;
  confirm(confirmation: Confirmation): void;
}

export async function editPlan(
  { workspace, now, confirm }: Edit,
  dataset: string,
  change: Parameters<typeof updatePlan>[3],
): Promise<void> {
  await workspace.requireDataset(dataset);
  if (await workspace.hasDamagedPlan(dataset)) {
    const files = await workspace.references(dataset).listings.all();
    confirm({
      question: `Replace the damaged settings of ${quote(dataset)}?`,
      consequences: [
        "Its settings and rules cannot be read, and this change starts them afresh. To get them back, restore a backup first.",
        ...files.map(({ name }) => `Its copy of ${quote(name)} is removed.`),
      ],
      action: "Replace",
    });
  }
  await updatePlan(workspace, dataset, now, change);
}

export async function requireRun({ history }: Workspace, dataset: string, key: string): Promise<RunSummary> {
  const [run] = await history.runs(dataset, [key], ["summary"]);
  if (!run)
    throw new UserError(`That run of ${quote(dataset)} has been deleted or moved, so nothing was changed.`);
  return run.summary;
}
