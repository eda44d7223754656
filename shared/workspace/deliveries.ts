import { compareTexts, uniqueItems } from "../basics/lists.ts";
import { type Delivery, deliveryOf } from "../delivery/delivery.ts";
import { latestOf, memberRuns, membershipsAsStored, runsOfDelivery } from "../history/deliveries.ts";
import { currentRevisions, dateKey } from "../history/keys.ts";
import type { Relationship } from "../history/membership.ts";
import { asNamedNow, type HeldRelationship, relationshipKey } from "../history/membership.ts";
import type { Run, RunSummary } from "../history/run.ts";
import { Transaction } from "../history/transaction.ts";
import { type OpenRun, storedRun } from "./open-run.ts";
import { runSummaries } from "./stored-runs.ts";
import { Workspace } from "./workspace.ts";

export interface OpenDelivery extends Delivery<OpenRun & { name: string }> {
  /** Every date on which it came, oldest first. */
  dates: string[];
  /** The adopted relationships that could not be held. */
  unheld: Relationship[];
  /** The discovered ones that the user says are none. */
  dismissed: Relationship[];
}

/** A stored delivery, scored afresh under today's decisions and tags. */
export async function storedDelivery(
  workspace: Workspace,
  name: string,
  date: string,
): Promise<OpenDelivery | undefined> {
  const { history } = workspace;
  const members = await runsOfDelivery(history, name, date);
  const opened = await Promise.all(members.map(({ dataset, key }) => storedRun(workspace, dataset, key)));
  // A file that came alone and replaced a table was not held against the others, so that table is missing.
  const current = await Promise.all(
    members.map(async ({ dataset }) => currentRevisions(await history.runKeys(dataset))),
  );
  const tables = opened
    .flatMap((run, at) =>
      run?.summary.key === members[at].key && current[at].includes(members[at].key)
        ? { ...run, name: members[at].delivery.table }
        : [],
    )
    .sort((a, b) => compareTexts(a.name.toLowerCase(), b.name.toLowerCase()));
  if (tables.length === 0) return undefined;

  const runs = await Promise.all(members.map(({ dataset }) => runSummaries(history, dataset)));
  const memberships = membershipsAsStored(
    members.filter(({ delivery }) => tables.some(({ name }) => name === delivery.table)),
  );
  const dates = runs.flat().flatMap((run) => (run.delivery?.name === name ? run.date : []));
  return {
    ...deliveryOf(tables, memberships),
    unheld: memberships.flatMap(({ unheld }) => unheld.filter(({ origin }) => origin === "stated")),
    dismissed: memberships.flatMap(({ dismissed = [] }) => dismissed),
    dates: uniqueItems(dates).sort((a, b) => compareTexts(dateKey(a), dateKey(b))),
  };
}

/** A delivery as it would be if some runs, which the store had no room for, had been stored. */
export async function deliveryWith(
  workspace: Workspace,
  runs: readonly Run[],
  name: string,
  date: string,
): Promise<OpenDelivery | undefined> {
  const imagined = new Workspace(new Transaction(workspace.history.store));
  for (const run of runs) await imagined.history.save(run);
  return storedDelivery(imagined, name, date);
}

/** A table's dataset follows its delivery to a new name, unless it has a name of its own. */
export const underDeliveryName = (dataset: string, from: string, to: string): string =>
  dataset === from || dataset.startsWith(`${from} (`) ? to + dataset.slice(from.length) : dataset;

/** What to show once a change may have renamed, redated or deleted a delivery: itself, or else its latest date. */
export async function deliveryAfterChange(
  workspace: Workspace,
  { dataset: name, date, tables }: OpenDelivery,
): Promise<OpenDelivery | undefined> {
  const unmoved = await storedDelivery(workspace, name, date);
  if (unmoved) return unmoved;
  const { id, parcel } = tables[0].summary.delivery ?? {};
  const runs = (await memberRuns(workspace.history)).flat();
  const run =
    runs.find(({ delivery }) => delivery.id === id && delivery.parcel === parcel) ??
    latestOf(runs.filter(({ delivery }) => delivery.name === name)).at(0);
  return run && storedDelivery(workspace, run.delivery.name, run.date);
}

export interface ListedRelationship extends Relationship {
  /** As the user has left it, even if its table has not been checked since. */
  standing: HeldRelationship["origin"] | "dismissed";
  /** Left out if it was not checked. */
  counts?: Pick<HeldRelationship, "checked" | "orphans">;
  /** A table or column of it is gone. */
  isBroken?: boolean;
}

/** The broken ones, then those with the most orphans, and the dismissed last. */
export function relationshipsOf({
  tables,
  relationships,
  unheld,
  dismissed,
}: OpenDelivery): ListedRelationship[] {
  function standingOf(relationship: Relationship): ListedRelationship["standing"] {
    const child = tables.find(({ name }) => name === relationship.from.table);
    const renamed = child?.summary.delivery?.renamed ?? [];
    const isIn = (listed: Relationship[] = []) =>
      listed.some((one) => relationshipKey(asNamedNow(one, renamed)) === relationshipKey(relationship));
    if (isIn(child?.plan.relationships)) return "stated";
    return isIn(child?.plan.notRelationships) ? "dismissed" : "discovered";
  }
  return [
    ...unheld.flatMap(({ from, to }) =>
      standingOf({ from, to }) === "stated" ? { from, to, standing: "stated" as const, isBroken: true } : [],
    ),
    ...relationships
      .toSorted((a, b) => b.orphans - a.orphans)
      .map(({ from, to, origin, ...counts }) => ({
        ...{ from, to, counts },
        standing: origin === "declared" ? origin : standingOf({ from, to }),
      })),
    ...dismissed.map(({ from, to }) => ({ from, to, standing: standingOf({ from, to }) })),
  ];
}

/** The run, and the finding in it, that has a relationship's orphans. */
export function orphansOf({ tables }: OpenDelivery, { from }: Relationship) {
  const child = tables.find(({ name }) => name === from.table);
  const findings = child?.report.findings.filter(
    ({ kind, columns }) => kind === "orphans" && columns.join() === from.columns.join(),
  );
  return child && { run: child.summary, findings: findings?.map(({ id }) => id) ?? [] };
}

export interface Neighbour {
  name: string;
  columns: string[];
  /** It came in the same delivery. Else it is another dataset. */
  isSibling: boolean;
}

/** The tables that a run's rules and queries can name, besides reference files. */
export async function neighboursOf(
  { history }: Workspace,
  { dataset, date, delivery }: RunSummary,
): Promise<Neighbour[]> {
  const siblings = delivery ? await runsOfDelivery(history, delivery.name, date, delivery.id) : [];
  const neighbours = (await history.datasets())
    .filter((other) => other !== dataset)
    .map(async (other) => {
      const sibling = siblings.find((run) => run.dataset === other);
      const keys = sibling ? [sibling.key] : (await history.runKeys(other)).slice(-1);
      const runs = await history.runs(other, keys, ["metrics"]);
      return runs.map(({ metrics }) => ({
        name: sibling?.delivery.table ?? other,
        columns: metrics.columns.map(({ name }) => name),
        isSibling: sibling !== undefined,
      }));
    });
  return (await Promise.all(neighbours)).flat().sort((a, b) => Number(b.isSibling) - Number(a.isSibling));
}
