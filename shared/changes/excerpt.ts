import type { Profile } from "../profile/profile.ts";
import { cellAt, cellsOfRow } from "../table/column.ts";
import type { Comparison } from "./compare.ts";
import { transitionsOf } from "./describe.ts";

const SHOWN_ROWS = 100;

/** A cell that has changed also has the text that it `was`. */
export interface ShownCell {
  text: string | null;
  was?: string | null;
}

/** The first rows of one kind of difference. `total` counts them all. */
export interface ShownRows {
  kind: "changed" | "added" | "removed" | "ambiguous";
  title: string;
  total: number;
  columns: string[];
  rows: { line: number; cells: ShownCell[] }[];
}

/** As much of a comparison as a screen shows, in plain values. */
export function excerptOf(comparison: Comparison) {
  const { changes, old, now, added, removed, ambiguous } = comparison;
  const groups: ShownRows[] = [
    changedRowsOf(comparison),
    { kind: "added", title: "Added", ...wholeRows(now, added) },
    { kind: "removed", title: "Removed", ...wholeRows(old, removed) },
    { kind: "ambiguous", title: "Ambiguous, in the earlier file", ...wholeRows(old, ambiguous.old) },
    { kind: "ambiguous", title: "Ambiguous, in this file", ...wholeRows(now, ambiguous.now) },
  ];
  return { changes, columns: transitionsOf(comparison), groups: groups.filter(({ total }) => total > 0) };
}
export type ChangesExcerpt = ReturnType<typeof excerptOf>;

const wholeRows = (side: Profile, rows: Int32Array) => ({
  total: rows.length,
  columns: side.columns.map(({ name }) => name),
  rows: Array.from(rows.subarray(0, SHOWN_ROWS), (row) => ({
    line: side.lines[row],
    cells: cellsOfRow(side, row).map((text) => ({ text })),
  })),
});

/** Only the key, a name to know the row by, and what changed, so that no change is far off to the right. */
function changedRowsOf({ now, key, columns, changedRows, partners }: Comparison): ShownRows {
  const rows = changedRows.subarray(0, SHOWN_ROWS);
  const differing = columns
    // Both lists are in order, so a column's changes in these rows are among its first.
    .map(({ pair, changed }) => ({ pair, changed: new Set(changed.subarray(0, SHOWN_ROWS)) }))
    .filter(({ changed }) => rows.some((row) => changed.has(row)));
  const name = columns.find(({ pair }) => pair.now.role === "name" || pair.now.role === "identifier")?.pair;
  const naming = name && !differing.some(({ pair }) => pair === name) ? [...key, name] : key;
  return {
    kind: "changed",
    title: "Changed",
    total: changedRows.length,
    columns: [...naming, ...differing.map(({ pair }) => pair)].map((pair) => pair.now.name),
    rows: Array.from(rows, (row) => ({
      line: now.lines[row],
      cells: [
        ...naming.map((pair) => ({ text: cellAt(pair.now, row) })),
        ...differing.map(({ pair, changed }) => ({
          text: cellAt(pair.now, row),
          was: changed.has(row) ? cellAt(pair.old, partners[row]) : undefined,
        })),
      ],
    })),
  };
}
