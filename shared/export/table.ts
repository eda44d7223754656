import { csvForPeople, escapeFormula } from "../basics/csv.ts";
import { UserError } from "../basics/errors.ts";
import { indices } from "../basics/indices.ts";
import { count } from "../basics/wording.ts";
import { EXACT_DIGITS } from "../parse/number.ts";
import { outlineOf } from "../parse/shape.ts";
import { isNumeric } from "../parse/types.ts";
import type { PlainColumn, PlainTable } from "../profile/typing.ts";
import type { Table } from "../read/table.ts";
import { cellAt, cellsOfRow } from "../table/column.ts";
import { LOST_IN_NUMBER } from "./clean/values.ts";
import { byExtension } from "./extension.ts";

// A plain table as a file: a query's result, or the rows of a view.

const ROWS_PER_PIECE = 1000;
const EXCEL_WIDTHS = { min: 12, max: 40 };

type TableWriter = (table: PlainTable, rows?: Int32Array) => Promise<Blob>;

function* recordsOf(table: PlainTable, rows: Int32Array) {
  yield table.columns.map(({ name }) => name);
  for (const row of rows) yield cellsOfRow(table, row);
}

/** One JSON document with the given keys and then `rows`, in pieces, since it may be longer than a string can be. */
export function* jsonOfTable(
  table: Pick<Table, "rows" | "columns">,
  head: object = { columns: table.columns.map(({ name }) => name) },
  rows = indices(table.rows),
): Generator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},\n"rows":[`;
  for (let start = 0; start < rows.length; start += ROWS_PER_PIECE) {
    const lines = Array.from(
      rows.subarray(start, start + ROWS_PER_PIECE),
      (row) => `\n${JSON.stringify(cellsOfRow(table, row))}`,
    );
    yield (start > 0 ? "," : "") + lines.join();
  }
  yield "]}\n";
}

async function workbookOf({ columns }: PlainTable, rows: Int32Array): Promise<Blob> {
  const { Workbook } = await import("./excel/workbook.ts");
  const valueIn = (column: PlainColumn, row: number) => {
    const code = column.codes[row];
    const isExact =
      isNumeric(column.type) &&
      !Number.isNaN(column.values[code]) &&
      !LOST_IN_NUMBER.test(outlineOf(column.texts.at(code))) &&
      column.texts.at(code).replace(/^[-0.]+|\D/g, "").length <= EXACT_DIGITS;
    return isExact ? column.values[code] : cellAt(column, row);
  };
  function* sheetRows() {
    for (const row of rows) yield { cells: columns.map((column) => valueIn(column, row)) };
  }
  const book = new Workbook();
  const head = columns.map(({ name }) => name);
  const widths = head.map(({ length }) => Math.min(EXCEL_WIDTHS.max, EXCEL_WIDTHS.min + length));
  const sheets = book.add({ name: "Rows", head, widths, rows: sheetRows() });
  if (book.cutCells > 0) throw new UserError("It has texts that are too long for Excel. Save it as CSV.");
  return book.finish(sheets);
}

const WRITERS = {
  csv: async (table, rows = indices(table.rows)) =>
    csvForPeople(recordsOf(table, rows), table.read?.delimiter),
  xlsx: (table, rows = indices(table.rows)) => workbookOf(table, rows),
  json: async (table, rows) =>
    new Blob([...jsonOfTable(table, undefined, rows)], { type: "application/json" }),
} satisfies Record<string, TableWriter>;

/** Says that saving under this name changes some values, if it does. */
export function changesOnSaving(
  fileName: string,
  table: PlainTable,
  rows = indices(table.rows),
): string | undefined {
  if (tableWriterFor(fileName) !== WRITERS.csv) return undefined;
  let changed = 0;
  for (const record of recordsOf(table, rows))
    for (const text of record) if (text && escapeFormula(text) !== text) changed++;
  if (changed === 0) return undefined;
  return `An apostrophe now stands before ${count(changed, "value")} that a spreadsheet would run as a formula. An .xlsx or .json file keeps every value as it is.`;
}

export const TABLE_EXTENSIONS = Object.keys(WRITERS);

export const tableWriterFor = (fileName: string): TableWriter =>
  byExtension<TableWriter>(WRITERS, fileName, "file");
