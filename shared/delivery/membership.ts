import { UserError } from "../basics/errors.ts";
import { groupBy, uniqueItems } from "../basics/lists.ts";
import { quote } from "../basics/wording.ts";
import {
  allRunsOfDate,
  knownDeliveries,
  latestOf,
  type MemberRun,
  memberRuns,
} from "../history/deliveries.ts";
import type { History } from "../history/history.ts";
import { timeKey } from "../history/keys.ts";
import {
  asNamedNow,
  type Belonging,
  type KnownRelationship,
  type Membership,
  type Relationship,
  tablesOf,
  unreadTables,
} from "../history/membership.ts";
import { findColumn } from "../table/lookup.ts";
import type { Contents } from "./contents.ts";
import { discover } from "./discover.ts";

export interface Arrival {
  name: string;
  parcel: string;
  date: string;
  now: Date;
  history?: History;
  /** The relationships that a contract declares for the tables that came. */
  declared?(tables: readonly string[]): Relationship[];
  /** The tables that it describes besides those. */
  expected?(tables: readonly string[]): string[];
}

/** Each table's place in the delivery, by its name: what it refers to, and what the delivery lacks. */
export async function membershipsOf(
  { tables, skipped, damaged }: Contents,
  { name, parcel, date, now, history, declared: declaredFor, expected }: Arrival,
): Promise<Map<string, Belonging>> {
  if (tables.length === 0) throw new UserError(damaged[0]?.reason ?? `${quote(parcel)} holds no table.`);
  const profiles = new Map(tables.map((table) => [table.name, table.opened.table]));
  const known = (history && (await knownDeliveries(history, date)).get(name)) ?? [];
  const resent = history ? await allRunsOfDate(history, name, date) : [];

  const foreignKeys = [...profiles].flatMap(([table, { foreignKeys = [] }]) =>
    foreignKeys.map(({ columns, to }) => ({ from: { table, columns }, to })),
  );
  const declared = declaredFor?.([...profiles.keys()]) ?? [];
  const demanded = [...foreignKeys, ...declared, ...tables.flatMap(({ plan }) => plan.relationships ?? [])];
  const remembered = known.flatMap(({ delivery }) => [...delivery.relationships, ...delivery.unheld]);
  const strangers = [...demanded, ...remembered].flatMap(tablesOf).filter((table) => !profiles.has(table));
  const renamed = history ? await renamedAmong(strangers, tables, history) : [];
  const needed = [
    ...demanded.flatMap((relationship) => tablesOf(asNamedNow(relationship, renamed))),
    ...(expected?.([...profiles.keys()]) ?? []),
  ];
  // A sheet may be renamed each month, and still be the same dataset.
  const gone = [...expectedOf(known), ...resent].filter(
    (run) => !tables.some(({ dataset }) => dataset === run.dataset),
  );
  const unread = unreadTables(damaged);
  const missing = uniqueItems([...gone.map(({ delivery }) => delivery.table), ...needed]).filter(
    (table) => !profiles.has(table) && !unread.includes(table),
  );

  const isThere = ({ table, columns }: Relationship["from"]) =>
    columns.every((column) => findColumn(profiles.get(table)?.columns ?? [], column));
  const isAwaited = ({ table }: Relationship["from"]) => missing.includes(table) || unread.includes(table);
  // The values of a delivery that lacks many parents no longer show the relationship, just when it matters most.
  const earlier = remembered
    .filter(({ origin }) => origin === "discovered")
    .map((relationship) => asNamedNow(relationship, renamed))
    .filter(({ from, to }) => isThere(from) && (isThere(to) || isAwaited(to)));
  const discovered = groupBy([...earlier, ...discover(profiles)], ({ from }) => JSON.stringify(from));
  const relationships = groupBy<KnownRelationship, string>(
    [
      ...[...foreignKeys, ...declared].map(({ from, to }) => ({ from, to, origin: "declared" as const })),
      ...[...discovered.values()].map(([{ from, to }]) => ({ from, to, origin: "discovered" as const })),
    ],
    ({ from }) => from.table,
  );
  const shared = {
    id: timeKey(now),
    name,
    parcel,
    tables: [...profiles.keys()],
    renamed,
    skipped,
    damaged,
    missing,
    unheld: [],
  };
  return new Map(
    tables.map(({ name: table }) => [
      table,
      { ...shared, table, relationships: relationships.get(table) ?? [] },
    ]),
  );
}

/** The latest runs of the tables that the last delivery had, whether or not they could be read then. */
function expectedOf(known: readonly MemberRun[]): MemberRun[] {
  const last = latestOf(known);
  const unread = unreadTables(last[0]?.delivery.damaged ?? []);
  return known.filter((run) => last.includes(run) || unread.includes(run.delivery.table));
}

/** Those of some names that one of the tables has had, each with that table's name now. */
async function renamedAmong(
  names: readonly string[],
  tables: Contents["tables"],
  history: History,
): Promise<Membership["renamed"]> {
  if (names.length === 0) return [];
  const present = new Map(tables.map(({ dataset, name }) => [dataset, name]));
  const renamed = new Map<string, string>();
  for (const { dataset, delivery } of (await memberRuns(history)).flat()) {
    const name = present.get(dataset);
    if (name !== undefined && names.includes(delivery.table)) renamed.set(delivery.table, name);
  }
  return [...renamed];
}
