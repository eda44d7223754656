import { UserError } from "../basics/errors.ts";
import { type Comparison, compareTables } from "../changes/compare.ts";
import { keptBefore } from "../history/kept.ts";
import { dateKey } from "../history/keys.ts";
import type { Plan } from "../plan/plan.ts";
import type { Profile } from "../profile/profile.ts";
import type { RunOptions } from "./check.ts";
import { type HostServices, open } from "./services.ts";

/** Compares a table with the file before it: the one given, or else the one that history kept. */
export async function comparedWithPrevious(
  table: Profile,
  plan: Plan,
  { previous, history, dataset, date }: Omit<RunOptions, "now">,
  services: HostServices,
): Promise<{ comparison?: Comparison; notCompared?: string }> {
  const kept = previous || !history ? undefined : await keptBefore(history, dataset, date);
  const file = previous ?? kept?.file;
  if (!file) {
    const isExpected = plan.keepLatest && (await history?.latest(dataset, dateKey(date)));
    return { notCompared: isExpected ? "The file of the run before was not kept." : undefined };
  }
  try {
    const old = await open(
      file,
      { ...plan, read: kept?.read ?? plan.read },
      { ...services, allowMissingColumns: true },
    );
    await services.progress({ label: "Comparing with the file before" });
    return { comparison: compareTables(old.table, table, { key: plan.key }) };
  } catch (error) {
    // A file that the user named has to be right. One that was kept must not stop the check.
    if (!(error instanceof UserError) || (previous && !services.allowMissingColumns)) throw error;
    return { notCompared: error.message };
  }
}
