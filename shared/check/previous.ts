import { UserError } from "../basics/errors.ts";
import { type Changes, type Comparison, compareTables } from "../changes/compare.ts";
import { keptBefore } from "../history/kept.ts";
import { dateKey } from "../history/keys.ts";
import type { Plan } from "../plan/plan.ts";
import type { OpenTable } from "../store/table-store.ts";
import type { RunOptions } from "./check.ts";
import { type HostServices, open } from "./services.ts";

/** Compares a table with the file before it: the one given, or else the one that history kept. */
export async function comparedWithPrevious(
  { table, fingerprint }: OpenTable,
  plan: Plan,
  { previous, history, dataset, date, key }: Omit<RunOptions, "now">,
  services: HostServices,
): Promise<{ comparison?: Comparison; changes?: Changes; notCompared?: string }> {
  const kept = previous || !history ? undefined : await keptBefore(history, dataset, date);
  const file = previous ?? kept?.file;
  if (!file) {
    const before = await history?.latest(dataset, dateKey(date));
    const [stored] =
      before && history && key ? await history.runs(dataset, [key], ["summary", "detail"]) : [];
    // A run that is checked again keeps its counts, as long as comparing anew would pair the same rows.
    const changes = stored?.summary.fingerprint === fingerprint ? stored.detail.changes : undefined;
    if (
      changes &&
      changes.rows.old === before?.rows &&
      String(plan.key ?? changes.key) === String(changes.key)
    )
      return { changes };
    return {
      notCompared: plan.keepLatest && before ? "The file of the run before was not kept." : undefined,
    };
  }
  try {
    const old = await open(
      file,
      { ...plan, read: kept?.read ?? plan.read },
      { ...services, allowMissingColumns: true },
    );
    await services.progress({ label: "Comparing with the file before" });
    const comparison = compareTables(old.table, table, { key: plan.key });
    return { comparison, changes: comparison.changes };
  } catch (error) {
    // A file that the user named has to be right. One that was kept must not stop the check.
    if (!(error instanceof UserError) || (previous && !services.allowMissingColumns)) throw error;
    return { notCompared: error.message };
  }
}
