import { csvChunks } from "../../basics/csv.ts";
import { UserError } from "../../basics/errors.ts";
import { toSerial } from "../../parse/calendar.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import type { TrueColumn } from "./values.ts";

// A table as a new file, for loading: values are never guarded against formulas.

const ROWS_PER_PIECE = 5000;
const EXCEL_WIDTHS = { min: 12, max: 40 };

export function plainCsv(columns: readonly TrueColumn[], rows: number): Blob {
  function* records() {
    yield columns.map(({ name }) => name);
    // A line with nothing on it would be no row.
    for (let row = 0; row < rows; row++)
      yield columns.map(({ textAt }) => textAt(row) ?? (columns.length === 1 ? "" : null));
  }
  return new Blob(Array.from(csvChunks(records()), (chunk) => new Blob([chunk])));
}

export function plainJsonLines(columns: readonly TrueColumn[], rows: number): Blob {
  const keys = columns.map(({ name }) => `${JSON.stringify(name)}:`);
  const lineOf = (row: number) =>
    columns
      .map(
        ({ type, isJson, textAt }, at) =>
          keys[at] +
          (isNumeric(type) || type === "boolean" || isJson ? textAt(row) : JSON.stringify(textAt(row))),
      )
      .join();
  const pieces: Blob[] = [];
  for (let start = 0; start < rows; start += ROWS_PER_PIECE)
    pieces.push(
      new Blob(
        Array.from(
          { length: Math.min(ROWS_PER_PIECE, rows - start) },
          (_, at) => `{${lineOf(start + at)}}\n`,
        ),
      ),
    );
  return new Blob(pieces);
}

/** Excel's dates begin with March 1900. */
const FIRST_SERIAL = 61;

export async function plainWorkbook(columns: readonly TrueColumn[], rows: number): Promise<Blob> {
  const { Workbook, EXCEL_LIMITS } = await import("../excel/workbook.ts");
  if (rows >= EXCEL_LIMITS.rows)
    throw new UserError("It has more rows than a sheet of Excel holds. Save it as .csv or .parquet.");
  function cellOf(column: TrueColumn, row: number): string | number | null {
    const [text, value] = [column.textAt(row), column.valueAt(row)];
    if (text !== null && isDated(column.type))
      return toSerial(value) >= FIRST_SERIAL ? toSerial(value) : text;
    return text !== null && column.fitsDouble ? value : text;
  }
  function* sheetRows() {
    for (let row = 0; row < rows; row++) {
      const cells = columns.map((column) => cellOf(column, row));
      const styleAt = (at: number) => {
        const { type } = columns[at];
        return typeof cells[at] !== "number"
          ? undefined
          : type === "date" || type === "timestamp"
            ? type
            : "number";
      };
      yield { cells, styleAt };
    }
  }
  const book = new Workbook();
  const head = columns.map((column) => column.name);
  const widths = columns.map(({ name: { length }, type }) =>
    Math.min(EXCEL_WIDTHS.max, EXCEL_WIDTHS.min + (type === "timestamp" ? Math.max(8, length) : length)),
  );
  const sheets = book.add({ name: "Rows", head, widths, rows: sheetRows() });
  if (book.cutCells > 0) throw new UserError("It has texts that are too long for Excel. Save it as CSV.");
  return book.finish(sheets);
}
