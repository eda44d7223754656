import type { RunSummary } from "../../../shared/history/run.ts";
import { ask } from "../../state/dialogs.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { workspace } from "../../state/workspace.ts";
import { type Destination, MoveDialog } from "./MoveDialog.tsx";
import { RenameDialog } from "./RenameDialog.tsx";

export function moveRun(run: RunSummary): Promise<void> {
  return attempt(async () => {
    const datasets = await workspace.history.datasets();
    const to = await ask<Destination>((answer) => (
      <MoveDialog run={run} datasets={datasets} answer={answer} />
    ));
    if (to) await perform({ type: "moveRun", dataset: run.dataset, key: run.key, to });
  });
}

export async function renameDataset(dataset: string): Promise<void> {
  const name = await ask<string>((answer) => <RenameDialog dataset={dataset} answer={answer} />);
  if (name !== undefined) await perform({ type: "renameDataset", dataset, name });
}
