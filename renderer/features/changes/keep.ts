import { KEPT_DATES } from "../../../shared/history/kept.ts";
import { currentRevisions } from "../../../shared/history/keys.ts";
import type { Change } from "../../../shared/history/store.ts";
import { recordOfFile } from "../../../shared/workspace/keeping.ts";
import { fileOf } from "../../state/dropped.ts";
import { perform } from "../../state/perform.ts";
import { workspace } from "../../state/workspace.ts";

/** Starts with the latest files that are at hand, so that the very next delivery has one to be compared with. */
export async function setKeeping(dataset: string, isKeeping: boolean): Promise<void> {
  const { history } = workspace;
  const keys = isKeeping ? currentRevisions(await history.runKeys(dataset)).slice(-KEPT_DATES) : [];
  const files: Change[] = [];
  for (const run of await history.runs(dataset, keys, ["summary", "plan"])) {
    const dropped = fileOf(run.summary);
    const record = dropped && (await recordOfFile(run, dropped.file));
    if (record) files.push(record);
  }
  await perform({ type: "keepFiles", dataset, isKeeping, files });
}
