import { groupBy } from "../basics/lists.ts";
import type { Detection } from "../findings/detection.ts";
import { requireColumn } from "../table/lookup.ts";
import type { DeliveredTable } from "./contents.ts";
import { discover } from "./discover.ts";
import { detectOrphans, findOrphans } from "./orphans.ts";
import type { Relationship } from "./plan.ts";

export type HeldRelationship = Relationship & {
  origin: "declared" | "stated" | "discovered";
  checked: number;
  orphans: number;
};

/** Counts the orphans of every relationship, each taken once. `absent` names the tables that one needs and cannot have. */
export function holdRelationships(tables: readonly DeliveredTable[], stated: readonly Relationship[]) {
  const profiles = new Map(tables.map(({ name, opened }) => [name, opened.table]));
  const columnsOf = ({ table, columns }: Relationship["from"]) =>
    columns.map((name) => requireColumn(profiles.get(table)?.columns ?? [], name, "relationships"));
  const endOf = (end: Relationship["from"]) => ({ ...end, columns: columnsOf(end).map(({ name }) => name) });
  const declared = [...profiles].flatMap(([table, { foreignKeys = [] }]) =>
    foreignKeys.map(({ columns, to }) => ({ from: { table, columns }, to })),
  );
  const demanded = [
    ...declared.map((relationship) => ({ ...relationship, origin: "declared" as const })),
    ...stated.map((relationship) => ({ ...relationship, origin: "stated" as const })),
  ];
  const absent = demanded
    .flatMap(({ from, to }) => [from.table, to.table])
    .filter((name) => !profiles.has(name));
  const present = demanded.filter(
    ({ from, to }) => !absent.includes(from.table) && !absent.includes(to.table),
  );
  const distinct = [
    ...groupBy(present, ({ from, to }) => JSON.stringify([endOf(from), endOf(to)])).values(),
  ].map(([first]) => first);
  const spokenFor = new Set(distinct.flatMap(({ from }) => columnsOf(from)));
  const discovered = discover(profiles)
    .filter(({ from }) => !spokenFor.has(columnsOf(from)[0]))
    .map((relationship) => ({ ...relationship, origin: "discovered" as const }));

  const detections = new Map(tables.map(({ name }): [string, Detection[]] => [name, []]));
  const relationships = [...distinct, ...discovered].map(({ from, to, origin }): HeldRelationship => {
    const [child, parent] = [columnsOf(from), columnsOf(to)];
    const { checked, orphans } = findOrphans(child, parent);
    if (orphans.length > 0)
      detections
        .get(from.table)
        ?.push(detectOrphans(child, { table: to.table, columns: parent }, orphans, origin !== "discovered"));
    return { from: endOf(from), to: endOf(to), origin, checked, orphans: orphans.length };
  });
  return { relationships, detections, absent };
}
