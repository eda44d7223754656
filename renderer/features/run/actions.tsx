import type { RunSummary } from "../../../shared/history/run.ts";
import { ask } from "../../state/dialogs.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { workspace } from "../../state/workspace.ts";
import type { Action } from "../../ui/popovers.tsx";
import { RenameDialog } from "../../ui/RenameDialog.tsx";
import { type Destination, MoveDialog } from "./MoveDialog.tsx";

export function moveRun(run: RunSummary): Promise<void> {
  return attempt(async () => {
    const datasets = await workspace.history.datasets();
    const to = await ask<Destination>((answer) => (
      <MoveDialog run={run} datasets={datasets} answer={answer} />
    ));
    if (to) await perform({ type: "moveRun", dataset: run.dataset, key: run.key, to });
  });
}

async function renameDataset(dataset: string): Promise<void> {
  const name = await ask<string>((answer) => (
    <RenameDialog
      title="Rename dataset"
      name={dataset}
      remark="Its runs, rules and decisions stay with it."
      answer={answer}
    />
  ));
  if (name !== undefined) await perform({ type: "renameDataset", dataset, name });
}

/** What is rarely done to a run, for its menu and for the search. */
export function runActions(run: RunSummary): Action[] {
  const { dataset, key } = run;
  return [
    { title: "Change dataset or date…", run: () => moveRun(run) },
    { title: "Rename dataset…", run: () => renameDataset(dataset) },
    { title: "Delete this run…", run: () => perform({ type: "deleteRun", dataset, key }) },
    { title: "Delete this dataset…", run: () => perform({ type: "deleteDataset", dataset }) },
  ];
}
