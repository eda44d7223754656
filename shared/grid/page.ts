import { lowerBound } from "../basics/indices.ts";
import { shorten } from "../basics/wording.ts";
import type { Grade } from "../findings/vocabulary.ts";
import { cellAt, groupingOf } from "../table/column.ts";
import { commonestCodes } from "../table/commonest.ts";
import { NULL } from "../table/string-dictionary.ts";
import { type CellState, type FlaggedTable, matchingRows, stateOf, type View } from "./view.ts";

const LONGEST_CELL = 10_000;
const FACET_VALUES = 200;

export interface GridCell {
  text: string | null;
  state: CellState;
  highlights: { finding: string; suggestion?: string; grade?: Grade }[];
}

export interface GridRow {
  /** From 1, as the user counts. */
  row: number;
  line: number;
  /** The findings on the whole row. */
  findings: string[];
  cells: GridCell[];
}

/** Positions in a view, from 0. The bottom and the right lie just outside. */
export type Range = Record<"top" | "bottom" | "left" | "right", number>;

/** Some rows in some columns, with the marks of the given findings. */
export function pageOf(
  { table, flags }: FlaggedTable,
  rows: Int32Array,
  { top, bottom, left, right }: Range,
  findings: readonly string[],
): GridRow[] {
  const highlighted = findings.flatMap((id) => {
    const flagged = flags.get(id);
    return flagged ? { id, ...flagged } : [];
  });
  const columns = table.columns.slice(left, right);
  return Array.from(rows.subarray(top, bottom), (row) => {
    const here = highlighted.filter((flagged) => holds(flagged.rows, row));
    const cells = columns.map((column): GridCell => {
      const text = cellAt(column, row);
      const highlights = here
        .filter((flagged) => flagged.columns.some(({ name }) => name === column.name))
        .map(({ id, suggest }) => {
          const suggested = suggest?.(row);
          return { finding: id, suggestion: suggested?.value, grade: suggested?.grade };
        });
      return {
        text: text && shorten(text, LONGEST_CELL),
        state: stateOf(column, column.codes[row]),
        highlights,
      };
    });
    return {
      row: row + 1,
      line: table.lines[row],
      findings: here.filter((flagged) => flagged.columns.length === 0).map(({ id }) => id),
      cells,
    };
  });
}

const holds = (sorted: Int32Array, row: number) => sorted[lowerBound(sorted, row)] === row;

export interface Facet {
  values: { text: string | null; rows: number }[];
  /** How many more values there are. */
  others: number;
}

/** A column's commonest values among the rows that the view's other filters leave. */
export function facetOf(flaggedTable: FlaggedTable, view: View, at: number, search = ""): Facet {
  const { codes, texts } = flaggedTable.table.columns[at];
  const filters = view.filters.filter((filter) => filter.kind !== "values" || filter.column !== at);
  const { counts } = groupingOf(
    matchingRows(flaggedTable, { ...view, filters }).map((row) => codes[row]),
    texts.size,
  );
  const sought = search.trim().toLowerCase();
  const matching = sought
    ? counts.map((count, code) => (texts.at(code).toLowerCase().includes(sought) ? count : 0))
    : counts;
  const shown = [...(matching[NULL] > 0 ? [NULL] : []), ...commonestCodes(matching, FACET_VALUES)];
  return {
    values: shown.map((code) => ({ text: code === NULL ? null : texts.at(code), rows: matching[code] })),
    others: matching.filter((count) => count > 0).length - shown.length,
  };
}
