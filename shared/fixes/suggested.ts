import { indices } from "../basics/indices.ts";
import { groupBy } from "../basics/lists.ts";
import type { Flags } from "../findings/detection.ts";
import { GRADES, type Grade } from "../findings/vocabulary.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import { keyOf } from "../profile/structure.ts";
import { cellAt } from "../table/column.ts";
import { groupRows } from "../table/combine.ts";
import { requireColumn } from "../table/lookup.ts";
import type { FixStep } from "./step.ts";
import type { RowKey } from "./steps/rows.ts";

/** One change that a finding suggests, with the rows that it is for. */
export interface Proposal {
  column: string;
  from: string | null;
  to: string | null;
  grade: Grade;
  rows: number[];
}

/** A finding's suggestions by value, those for the most rows first. */
export function proposalsOf({ rows, columns, suggest }: Flags): Proposal[] {
  if (columns.length !== 1 || !suggest) return [];
  const [column] = columns;
  const suggested = Array.from(rows).flatMap((row) => {
    const suggestion = suggest(row);
    return suggestion ? { row, ...suggestion } : [];
  });
  return [
    ...groupBy(suggested, ({ row, value, grade }) =>
      JSON.stringify([column.codes[row], value, grade]),
    ).values(),
  ]
    .map((alike) => ({
      column: column.name,
      from: cellAt(column, alike[0].row),
      to: alike[0].value,
      grade: alike[0].grade,
      rows: alike.map(({ row }) => row),
    }))
    .sort((a, b) => b.rows.length - a.rows.length);
}

export const isAtLeast = (grade: Grade, least: Grade): boolean =>
  GRADES.indexOf(grade) <= GRADES.indexOf(least);

/**
 * The steps that make some changes. A value that is wrong wherever it stands is replaced; one that is wrong only in its
 * row is an edit. Edits come first, while the rows still hold what their keys say.
 */
export function stepsFor(
  table: Profile,
  proposals: readonly (Omit<Proposal, "grade"> & { isOfRow?: boolean })[],
): FixStep[] {
  const columnOf = ({ column }: { column: string }) => requireColumn(table.columns, column, "A suggestion");
  const isEverywhere = (proposal: (typeof proposals)[number]) => {
    const { codes, counts } = columnOf(proposal);
    return (
      !proposal.isOfRow && proposal.from !== null && proposal.rows.length === counts[codes[proposal.rows[0]]]
    );
  };
  const edited = proposals
    .filter((proposal) => !isEverywhere(proposal))
    .flatMap((proposal) => proposal.rows.map((row) => ({ ...proposal, row })));
  const byRow = groupBy(edited, ({ row }) => row);
  const edits = edited.map(({ row, column, from, to }): FixStep => {
    const changing = byRow.get(row)?.map(columnOf) ?? [];
    return { type: "edit", key: rowKeyOf(table, row, changing), column, from, to };
  });
  const replacements = [...groupBy(proposals.filter(isEverywhere), ({ column }) => column)].map(
    ([column, alike]): FixStep => ({
      type: "replace",
      column,
      values: Object.fromEntries(alike.map(({ from, to }) => [from, to])),
    }),
  );
  return [...edits, ...replacements];
}

/** The table's key where that tells the row apart, and else the whole row. Columns that are about to change are left out. */
export function rowKeyOf(table: Profile, row: number, changing: readonly ColumnProfile[] = []): RowKey {
  const key = keyOf(table);
  const { codes, counts } = table.cache.get(table, "rows by key", () => groupRows(key, indices(table.rows)));
  const isEnough =
    key.length > 0 && counts[codes[row]] === 1 && !key.some((column) => changing.includes(column));
  const columns = isEnough ? key : table.columns.filter((column) => !changing.includes(column));
  return Object.fromEntries(columns.map((column) => [column.name, cellAt(column, row)]));
}

/** A suggestion of these layers holds for its row alone, and not wherever the value stands. */
export const isOfRowIn = (layer?: string): boolean => layer === "patterns" || layer === "outliers";
