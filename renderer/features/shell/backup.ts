import { count, quote } from "../../../shared/basics/wording.ts";
import { backUp } from "../../../shared/history/backup.ts";
import { dayOf } from "../../../shared/workspace/dates.ts";
import { platform } from "../../platform/index.ts";
import { saveFile } from "../../state/files.ts";
import { notice } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { lock, workspace } from "../../state/workspace.ts";

export async function backUpWorkspace(): Promise<void> {
  const name = `assay-backup-${dayOf(new Date().toISOString())}.assay`;
  let damaged = 0;
  // Under the lock, so that it never holds half of a command.
  const backup = await lock(() => backUp(workspace.history.store, () => damaged++));
  await saveFile(
    new File([backup], name),
    damaged > 0 ? `It lacks ${count(damaged, "damaged record")} that could not be read.` : "",
  );
}

export async function restoreWorkspace(): Promise<void> {
  for (const file of await platform.pickFiles(["assay", "jsonl"])) {
    notice.set({ text: `Restoring ${quote(file.name)}…` });
    if (!(await perform({ type: "restoreBackup", backup: file }))) notice.set(undefined);
  }
}
