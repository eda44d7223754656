import { memoize } from "../basics/lists.ts";
import { shorten } from "../basics/wording.ts";
import type { Profile } from "../profile/profile.ts";
import { cellAt } from "../table/column.ts";
import type { Flags } from "./detection.ts";
import type { Excerpt } from "./evidence.ts";

const MAX_COLUMNS = 12;
/** A finding on one column is shown beside the table's first few, by which people know a row. */
const MIN_COLUMNS = 4;
const LONGEST_CELL = 200;

/** In file order, except that the members of a group come together. */
const readingOrder = memoize(({ rows, groupOf }: Flags) =>
  groupOf ? rows.toSorted((a, b) => groupOf(a) - groupOf(b) || a - b) : rows,
);

/** A stretch of a finding's rows, with rows and lines numbered as the user sees them. */
export function excerptOf(table: Profile, flags: Flags, start: number, end: number): Excerpt {
  const telling = new Set([...flags.columns, ...(flags.beside ?? [])]);
  const wanted = flags.columns.length === 0 ? MAX_COLUMNS : MIN_COLUMNS;
  for (const column of table.columns) if (telling.size < wanted) telling.add(column);
  const shown = new Set([...telling].slice(0, MAX_COLUMNS));
  const columns = flags.rows.length > 0 ? table.columns.filter((column) => shown.has(column)) : [];
  const shortened = (text: string | null) => text && shorten(text, LONGEST_CELL);
  return {
    columns: columns.map((column) => ({ name: column.name, isFlagged: flags.columns.includes(column) })),
    rows: Array.from(readingOrder(flags).subarray(start, end), (row) => ({
      row: row + 1,
      line: table.lines[row],
      cells: columns.map((column) => shortened(cellAt(column, row))),
      suggestion: shortened(flags.suggest?.(row) ?? null) ?? undefined,
      group: flags.groupOf?.(row),
    })),
  };
}
