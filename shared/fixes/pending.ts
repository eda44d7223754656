import { lowerBound } from "../basics/indices.ts";
import { groupBy } from "../basics/lists.ts";
import type { Flags } from "../findings/detection.ts";
import { trimmed } from "../parse/words.ts";
import { cellAt } from "../table/column.ts";
import type { Draft } from "./draft.ts";
import type { Proposal } from "./suggested.ts";

/**
 * What is left to do of proposals for the file as received, in terms of the draft: its names, its texts, and positions
 * among its rows. A cell in which a step has changed more than spaces is no longer the one that was judged.
 */
export function stillPending(draft: Draft, proposals: readonly Proposal[]): Proposal[] {
  const pending = proposals.flatMap(({ column: name, from: received, to: meant, grade, rows }) => {
    const column = draft.columns.find(({ source }) => source.name === name);
    if (!column) return [];
    const left = rows.filter((row) => draft.has(row));
    return [...groupBy(left, (row) => column.at(row))].flatMap(([from, alike]): Proposal[] => {
      const to = from === received || meant === null ? meant : trimmed(meant);
      if (from === to || trimmed(from ?? "") !== trimmed(received ?? "")) return [];
      return [
        { column: column.name, from, to, grade, rows: alike.map((row) => lowerBound(draft.rows, row)) },
      ];
    });
  });
  // Values that differed only in their spaces may have become one.
  return [...groupBy(pending, ({ column, from, to }) => JSON.stringify([column, from, to])).values()]
    .map((alike) => ({ ...alike[0], rows: alike.flatMap(({ rows }) => rows) }))
    .sort((a, b) => b.rows.length - a.rows.length);
}

/** How many of a finding's rows the steps have taken out, or changed in a flagged cell. Duplicates end only by going. */
export function rowsDealtWith(draft: Draft, { rows, columns, groupOf }: Flags): number {
  const flagged = groupOf
    ? []
    : draft.columns.filter(({ source }) => columns.some(({ name }) => name === source.name));
  const isChanged = (row: number) => flagged.some((column) => column.at(row) !== cellAt(column.source, row));
  return rows.filter((row) => !draft.has(row) || isChanged(row)).length;
}
