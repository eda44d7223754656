import * as z from "zod";
import { groupBy } from "../basics/lists.ts";
import { DisjointSets } from "../basics/sets.ts";
import { DupeEntry, duplicatesIn } from "../layers/dupes/dupes.ts";
import { matchCautiously } from "../layers/dupes/entities.ts";
import { duplicatesOf } from "../layers/dupes/fuzzy/fuzzy.ts";
import { ColumnName } from "../layers/settings.ts";
import type { StepContext } from "./definition.ts";
import { RowKey } from "./steps/rows.ts";

/** How to match rows, with the user's decisions. Each decision lists rows that are all one thing, or all different. */
export const Matching = DupeEntry.extend({
  // Whole rows are compared too, however wide they are.
  columns: z.array(ColumnName).min(1).describe("Columns"),
  cautious: z.boolean().optional().describe("Leave apart the alike rows that other columns tell apart"),
  same: z.array(z.array(RowKey)).optional().describe("Rows that are the same"),
  different: z.array(z.array(RowKey)).optional().describe("Rows that are different"),
});
export type Matching = z.infer<typeof Matching>;

export interface Group {
  /** The source's rows, ascending. */
  rows: number[];
  /** From 0 to 100, that of its weakest link. */
  score: number;
  /** Its rows are equal, or the user has called them the same. */
  isDecided: boolean;
}

/** The groups of rows that a merge would make one row each, in the order of their first rows. */
export async function groupsOf(
  { same = [], different = [], cautious, ...entry }: Matching,
  { draft, remember, progress }: StepContext,
): Promise<Group[]> {
  const { columns: names, match, score, caseSensitive } = entry;
  const columns = [...new Set(names.map((name) => draft.column(name)))];
  const found = await remember([names, match, score, caseSensitive, cautious], async () => {
    if (!cautious || match === "exact")
      return duplicatesIn((await draft.remaining(columns)).columns, entry, progress);
    const table = await draft.remaining();
    const matched = columns.map((column) => table.columns[draft.columns.indexOf(column)]);
    return duplicatesOf(await matchCautiously(table, matched, progress, score), matched, caseSensitive);
  });
  const [sames, differents] = [same, different].map((decisions) =>
    decisions.map((keys) => keys.map((key) => [...draft.find(key)])),
  );
  const areApart = apartness(differents);

  const sets = new DisjointSets(draft.source.rows);
  const members = new Map<number, number[]>();
  const membersOf = (row: number) => members.get(sets.setOf(row)) ?? [row];
  function join(a: number, b: number): boolean {
    if (sets.setOf(a) === sets.setOf(b)) return true;
    const [small, large] = [membersOf(a), membersOf(b)].sort((x, y) => x.length - y.length);
    if (areApart(small, large)) return false;
    for (const row of [a, b]) members.delete(sets.setOf(row));
    sets.join(a, b);
    for (const row of small) large.push(row);
    members.set(sets.setOf(a), large);
    return true;
  }

  const decisionOf = new Map<number, number>();
  for (const rows of sames.map((decision) => decision.flat())) for (const row of rows) join(rows[0], row);
  for (const [set, rows] of members) for (const row of rows) decisionOf.set(row, set);
  const scoreOf = new Map<number, number>();
  // Two people whose address is `N/A` are not the same for that.
  const hasKey = (row: number) => columns.some((column) => column.hasValue(row));
  for (const [group, places] of groupBy(found.rows.keys(), (at) => found.groups[at])) {
    // A row that must stay apart from the first may still join another that does.
    const leaders: number[] = [];
    for (const row of places.map((at) => draft.rows[found.rows[at]]).filter(hasKey)) {
      scoreOf.set(row, found.scores?.[group] ?? 100);
      if (!leaders.some((leader) => join(leader, row))) leaders.push(row);
    }
  }
  return [...members.values()]
    .map((rows) => {
      const weakest = rows.reduce((least, row) => Math.min(least, scoreOf.get(row) ?? 100), 100);
      const isConfirmed = rows.every(
        (row) => decisionOf.has(row) && decisionOf.get(row) === decisionOf.get(rows[0]),
      );
      return { rows: rows.sort((a, b) => a - b), score: weakest, isDecided: weakest === 100 || isConfirmed };
    })
    .sort((a, b) => a.rows[0] - b.rows[0]);
}

/** Whether a decision keeps some row of one list from some row of the other. */
function apartness(decisions: number[][][]): (one: number[], other: number[]) => boolean {
  const sides = groupBy(
    decisions.flatMap((decision, at) =>
      decision.flatMap((rows, side) => rows.map((row) => ({ row, decision: at, side }))),
    ),
    ({ row }) => row,
  );
  const sidesIn = (rows: number[]) => rows.flatMap((row) => sides.get(row) ?? []);
  return (one, other) =>
    sidesIn(one).some((mine) =>
      sidesIn(other).some((theirs) => theirs.decision === mine.decision && theirs.side !== mine.side),
    );
}
