import { compareTables } from "../changes/compare.ts";
import { excerptOf } from "../changes/excerpt.ts";
import { type HostServices, open } from "../check/services.ts";
import { changesWriterFor } from "../export/changes.ts";
import type { History } from "../history/history.ts";
import { keptBefore } from "../history/kept.ts";
import type { RunSummary } from "../history/run.ts";
import type { Plan } from "../plan/plan.ts";
import type { InputFile } from "../read/input.ts";
import type { OpenTable } from "../store/table-store.ts";

interface RunWithRows {
  opened: OpenTable;
  plan: Plan;
  services: HostServices;
  summary: RunSummary;
}

/** Compares a run with a file, or else with the one that history kept before it. Undefined if there is neither. */
export async function compareRun(
  history: History,
  { opened, plan, services, summary }: RunWithRows,
  given?: InputFile,
) {
  const earlier = given
    ? { file: given, read: plan.read }
    : await keptBefore(history, summary.dataset, summary.date);
  if (!earlier) return undefined;
  const old = await open(earlier.file, { ...plan, read: earlier.read }, services);
  const comparison = compareTables(old.table, opened.table, { key: plan.key });
  const names = { old: earlier.file.name, now: summary.file };
  return {
    excerpt: () => ({ ...excerptOf(comparison), file: names.old, fingerprint: old.fingerprint }),
    write: (fileName: string) => changesWriterFor(fileName)(comparison, names),
  };
}
