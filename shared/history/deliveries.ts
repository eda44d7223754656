import { compareTexts, groupBy, uniqueItems } from "../basics/lists.ts";
import type { History } from "./history.ts";
import { dateKey, dateKeyOf } from "./keys.ts";
import type { Membership } from "./membership.ts";
import type { RunSummary } from "./run.ts";

/** A table stays known as a delivery's though this many of its latest files came alone. */
const RECENT_RUNS = 5;

export type MemberRun = RunSummary & { delivery: Membership };

/** Each dataset's runs that came in a delivery, among those that `choose` picks by key. Oldest first. */
export async function memberRuns(
  history: History,
  choose: (keys: string[]) => string[] = (keys) => keys,
): Promise<MemberRun[][]> {
  return Promise.all(
    (await history.datasets()).map(async (dataset) => {
      const runs = await history.runs(dataset, choose(await history.runKeys(dataset)), ["summary"]);
      return runs.map(({ summary }) => summary).filter((run): run is MemberRun => run.delivery !== undefined);
    }),
  );
}

/** For each delivery, the latest run of every table that it has had; with a date, before that date. */
export async function knownDeliveries(history: History, before?: string): Promise<Map<string, MemberRun[]>> {
  const runs = await memberRuns(history, (keys) =>
    keys.filter((key) => before === undefined || key < dateKey(before)).slice(-RECENT_RUNS),
  );
  return groupBy(
    runs.flatMap((ofDataset) => ofDataset.slice(-1)),
    ({ delivery }) => delivery.name,
  );
}

/** The dataset in which a delivery has kept a table so far, even if the name has since changed its case. */
export function datasetHolding(known: readonly MemberRun[], table: string): string | undefined {
  const named = known.filter(({ delivery }) => delivery.table.toLowerCase() === table.toLowerCase());
  return (named.findLast(({ delivery }) => delivery.table === table) ?? named.at(0))?.dataset;
}

/** The names that a dataset's table has had in deliveries, oldest first. */
export async function formerTableNames(history: History, dataset: string): Promise<string[]> {
  const runs = await history.runs(dataset, await history.runKeys(dataset), ["summary"]);
  return uniqueItems(runs.flatMap(({ summary }) => summary.delivery?.table ?? []));
}

/** Those of a delivery's runs that were checked together last. */
export function latestOf<Run extends Pick<MemberRun, "date" | "delivery">>(runs: readonly Run[]): Run[] {
  const order = ({ date, delivery }: Run) => dateKey(date) + delivery.id;
  const last = runs.map(order).sort(compareTexts).at(-1);
  return runs.filter((run) => order(run) === last);
}

/** The runs of a delivery's tables on a date, with those that a later check of that date replaced. */
export async function allRunsOfDate(history: History, name: string, date: string): Promise<MemberRun[]> {
  const runs = await memberRuns(history, (keys) => keys.filter((key) => dateKeyOf(key) === dateKey(date)));
  return runs.flat().filter(({ delivery }) => delivery.name === name);
}

/** The runs of a delivery's tables on a date. With `id`, those of that check, and else those of the last. */
export async function runsOfDelivery(
  history: History,
  name: string,
  date: string,
  id?: string,
): Promise<MemberRun[]> {
  const runs = await allRunsOfDate(history, name, date);
  return latestOf(runs.filter(({ delivery }) => delivery.id === (id ?? delivery.id)));
}

/** The memberships of a stored check. A table whose run was deleted or moved is missing, so that the rest cannot pass without it. */
export function membershipsAsStored(runs: readonly { delivery: Membership }[]): Membership[] {
  const stored = new Set(runs.map(({ delivery }) => delivery.table));
  return runs.map(({ delivery }) => ({
    ...delivery,
    missing: [...delivery.missing, ...delivery.tables.filter((table) => !stored.has(table))],
  }));
}
