import { stat } from "node:fs/promises";
import { UserError } from "../shared/basics/errors.ts";
import { count, quote, quoteAll } from "../shared/basics/wording.ts";
import { History } from "../shared/history/history.ts";
import { attempt } from "./files.ts";
import { FolderStore } from "./folder-store.ts";
import { warn } from "./terminal.ts";

export const historyIn = (folder: string): History => new History(new FolderStore(folder));

/** For the commands that only make sense on a history that exists. */
export async function existingHistory(folder: string, dataset?: string): Promise<History> {
  await attempt(`read the history in ${folder}`, () => stat(folder));
  const history = historyIn(folder);
  if (dataset === undefined) return history;
  // By its keys, so that a dataset whose every record is damaged can still be deleted.
  if ((await history.runKeys(dataset)).length > 0) return history;
  const datasets = await history.datasets();
  if (datasets.includes(dataset)) return history;
  throw new UserError(
    `The history in ${folder} has no dataset ${quote(dataset)}. It has ${quoteAll(datasets) || "none yet"}.`,
  );
}

export function warnOfDamage({ damaged }: History): void {
  if (damaged.size > 0)
    warn(
      `${count(damaged.size, "damaged record")} in the history had to be passed over: ${quoteAll(Array.from(damaged.values(), ({ key }) => key))}.`,
    );
}
