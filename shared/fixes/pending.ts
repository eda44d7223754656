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

/** What the steps have done about a finding. */
export interface Mended {
  /** Its rows that they took out, or changed in a flagged cell. */
  rows: number;
  isComplete: boolean;
}

/** Duplicates end only by going, and trimming mends only a finding that is about spaces. */
export function progressOn(draft: Draft, { rows, columns, groupOf }: Flags, isOfSpaces: boolean): Mended {
  if (groupOf) {
    const left = rows.filter((row) => draft.has(row));
    return { rows: rows.length - left.length, isComplete: new Set(left.map(groupOf)).size === left.length };
  }
  const flagged = columns.map(({ name }) => draft.columns.find(({ source }) => source.name === name));
  const compared = (text: string | null) => (isOfSpaces ? text : trimmed(text ?? ""));
  const isChanged = (row: number) =>
    flagged.some((column) => !column || compared(column.at(row)) !== compared(cellAt(column.source, row)));
  const done = rows.filter((row) => !draft.has(row) || isChanged(row)).length;
  return { rows: done, isComplete: done === rows.length };
}
