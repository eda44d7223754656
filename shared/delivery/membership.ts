import { UserError } from "../basics/errors.ts";
import { groupBy, uniqueItems } from "../basics/lists.ts";
import { quote } from "../basics/wording.ts";
import { knownDeliveries, latestOf } from "../history/deliveries.ts";
import { readFileName } from "../history/file-name.ts";
import type { History } from "../history/history.ts";
import { timeKey } from "../history/keys.ts";
import type { Belonging, KnownRelationship, Relationship } from "../history/membership.ts";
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
}

/** Each table's place in the delivery, by its name: what it refers to, and what the delivery lacks. */
export async function membershipsOf(
  { tables, skipped, damaged }: Contents,
  { name, parcel, date, now, history, declared: declaredFor }: Arrival,
): Promise<Map<string, Belonging>> {
  if (tables.length === 0) throw new UserError(damaged[0]?.reason ?? `${quote(parcel)} holds no table.`);
  const profiles = new Map(tables.map((table) => [table.name, table.opened.table]));
  const last = latestOf((history && (await knownDeliveries(history, date)).get(name)) ?? []);

  const foreignKeys = [...profiles].flatMap(([table, { foreignKeys = [] }]) =>
    foreignKeys.map(({ columns, to }) => ({ from: { table, columns }, to })),
  );
  const declared = declaredFor?.([...profiles.keys()]) ?? [];
  const demanded = [...foreignKeys, ...declared, ...tables.flatMap(({ plan }) => plan.relationships ?? [])];
  const needed = demanded.flatMap(({ from, to }) => [from.table, to.table]);
  // A sheet may be renamed each month, and still be the same dataset.
  const gone = last.filter((run) => !tables.some(({ dataset }) => dataset === run.dataset));
  const unread = damaged.flatMap((file) => [file.name, readFileName(file.name).dataset]);
  const missing = uniqueItems([...gone.map(({ delivery }) => delivery.table), ...needed]).filter(
    (table) => !profiles.has(table) && !unread.includes(table),
  );

  const isThere = ({ table, columns }: Relationship["from"]) =>
    columns.every((column) => findColumn(profiles.get(table)?.columns ?? [], column));
  // The values of a delivery that lacks many parents no longer show the relationship, just when it matters most.
  const earlier = last
    .flatMap(({ delivery }) => delivery.relationships)
    .filter(({ from, to, origin }) => origin === "discovered" && isThere(from) && isThere(to));
  const discovered = groupBy([...earlier, ...discover(profiles)], ({ from }) => JSON.stringify(from));
  const relationships = groupBy<KnownRelationship, string>(
    [
      ...[...foreignKeys, ...declared].map(({ from, to }) => ({ from, to, origin: "declared" as const })),
      ...[...discovered.values()].map(([{ from, to }]) => ({ from, to, origin: "discovered" as const })),
    ],
    ({ from }) => from.table,
  );
  const shared = { id: timeKey(now), name, parcel, skipped, damaged, missing };
  return new Map(
    tables.map(({ name: table }) => [
      table,
      { ...shared, table, relationships: relationships.get(table) ?? [] },
    ]),
  );
}
