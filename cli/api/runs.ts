import type { Checked } from "../../shared/check/check.ts";
import { readFileName } from "../../shared/history/file-name.ts";
import type { History } from "../../shared/history/history.ts";
import { keepLatest, keptFile, MAX_KEPT_MEGABYTES } from "../../shared/history/kept.ts";
import { runDate } from "../../shared/history/naming.ts";
import type { Plan } from "../../shared/plan/plan.ts";
import type { InputFile } from "../../shared/read/input.ts";
import { warn } from "../terminal.ts";

import type { CheckOptions } from "./options.ts";

/** The period that the data stands for. */
export function periodOf({ date: given }: CheckOptions, named: string | undefined, now: Date) {
  const until = /^\d{4}-\d\d$/.test(given ?? "") ? readFileName(given ?? "").until : undefined;
  return { date: runDate(given ?? named ?? now.toISOString()), until, now };
}

export async function saveRun(
  history: History,
  { run }: Pick<Checked, "run">,
  file: InputFile | undefined,
  plan: Plan,
): Promise<void> {
  await history.save(run);
  const kept = plan.keepLatest && file ? await keptFile(run.summary, file, plan.read) : undefined;
  if (plan.keepLatest && file && !kept)
    warn(
      `The file is past the limit of ${MAX_KEPT_MEGABYTES} MB for keeping. Name it with --previous next time.`,
    );
  await keepLatest(history, run.summary.dataset, kept, plan.keepLatest ?? false);
}
