import type { PlainColumn, PlainTable } from "../profile/typing.ts";
import { cellAt } from "../table/column.ts";
import { NULL } from "../table/string-dictionary.ts";
import type { Flags } from "./detection.ts";
import { type Excerpt, STORED_ROW, storedCell } from "./evidence.ts";

/** A finding on one column is shown beside a few by which people know a row. */
const MIN_COLUMNS = 4;
const MAX_NAMING = 2;

/** An id or a name that most rows have. A table that is not profiled yet has none. */
const namesRows = ({ role, counts, codes }: PlainColumn & { role?: string }) =>
  (role === "identifier" || role === "name") && counts[NULL] < codes.length / 2;

/** In file order, except that the members of a group come together. */
const readingOrder = ({ cache }: PlainTable, { rows, groupOf }: Flags) =>
  groupOf
    ? cache.get(rows, "by group", () => rows.toSorted((a, b) => groupOf(a) - groupOf(b) || a - b))
    : rows;

/** A stretch of a finding's rows, with rows and lines numbered as the user sees them. */
export function excerptOf(table: PlainTable, flags: Flags, start: number, end: number): Excerpt {
  const telling = new Set<PlainColumn>([...flags.columns, ...(flags.beside ?? [])]);
  const wanted = flags.columns.length === 0 ? STORED_ROW.columns : MIN_COLUMNS;
  const naming = table.columns.filter(namesRows).slice(0, MAX_NAMING);
  for (const column of [...naming, ...table.columns]) if (telling.size < wanted) telling.add(column);
  const shown = new Set([...telling].slice(0, STORED_ROW.columns));
  const columns = flags.rows.length > 0 ? table.columns.filter((column) => shown.has(column)) : [];
  return {
    columns: columns.map((column) => ({
      name: column.name,
      isFlagged: flags.columns.some(({ name }) => name === column.name),
    })),
    rows: Array.from(readingOrder(table, flags).subarray(start, end), (row) => ({
      row: row + 1,
      line: table.lines[row],
      cells: columns.map((column) => storedCell(cellAt(column, row))),
      suggestion: storedCell(flags.suggest?.(row)?.value ?? null) ?? undefined,
      grade: flags.suggest?.(row)?.grade,
      group: flags.groupOf?.(row),
    })),
  };
}
