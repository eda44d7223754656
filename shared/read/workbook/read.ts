import type { CellObject, WorkBook, WorkSheet } from "@e965/xlsx";
import { UserError } from "../../basics/errors.ts";
import { list, quote } from "../../basics/wording.ts";
import { recordsOf } from "../frame/classify.ts";
import { fateOf, frameOf, HEAD_ROWS, noHeaderAt } from "../frame/frame.ts";
import { filledCells, type GridRow } from "../frame/kinds.ts";
import { wholeFile } from "../limits.ts";
import { TableBuilder, type TableReader } from "../table.ts";
import { cellWriter } from "./cell.ts";
import { sheetWithData } from "./choose.ts";
import { UNCALCULATED } from "./mend.ts";
import { openWorkbook, type Workbook } from "./open.ts";

const ROWS_PER_STEP = 10_000;

export const readWorkbook: TableReader = async (file, options) => {
  const { settings, progress } = options;
  await progress({ label: "Opening the workbook" });
  const workbook = openWorkbook(await wholeFile(file, "workbookSize"));
  const { book, format } = workbook;
  const visible = book.SheetNames.filter((_, at) => !book.Workbook?.Sheets?.[at]?.Hidden);
  const firstSheet = sheetWithData(
    visible.map((name) => ({ name, head: headOf(workbook, name) })),
    book.SheetNames,
  );
  const sheet = settings.sheet === undefined ? firstSheet : namedSheet(book, settings.sheet);
  if (sheet === undefined) throw new UserError(`Its visible sheets are empty. ${sheetsOf(book)}`);
  const head = headOf(workbook, sheet, settings.headerRow);
  if (head.length === 0) throw new UserError(`The sheet ${quote(sheet)} is empty. ${sheetsOf(book)}`);
  const frame = frameOf(head, settings);
  if (frame.headerRow > 0 && frame.names.length === 0) throw noHeaderAt(frame.headerRow);
  fillMergedDown(book.Sheets[sheet], Math.max(frame.firstLine, frame.headerRow + 1));

  const builder = new TableBuilder();
  const storesFractions: boolean[] = [];
  const uncalculated: number[] = [];
  let nextLine = 1;
  for (const { line, cells, stored } of filledRows(workbook, sheet)) {
    builder.skipped.add(nextLine, "empty", line - nextLine);
    nextLine = line + 1;
    const fate = fateOf(line, frame);
    if (fate === "row" || fate === "names") builder.widen(Math.max(cells.length, frame.names.length));
    else builder.skipped.add(line, fate, 1, cells);
    if (fate !== "row") continue;
    const row = builder.addRow(line);
    cells.forEach((text, at) => {
      builder.columns[at].setText(row, text);
      storesFractions[at] ||= stored[at]?.t === "n" && Boolean(text?.includes("."));
      if (stored[at]?.v === UNCALCULATED) uncalculated[at] = (uncalculated[at] ?? 0) + 1;
    });
    if (row % ROWS_PER_STEP === 0) await progress({ label: "Reading", rows: row });
  }

  const { headerRow, names } = frame;
  const table = builder.build({ format, sheet, firstSheet, sheets: book.SheetNames, headerRow }, names);
  const columns = table.columns.map((column, at) => ({
    ...column,
    hasStoredNumbers: storesFractions[at],
    uncalculated: uncalculated[at],
  }));
  return recordsOf({ ...table, columns }, frame, options);
};

/** A cell that is merged down over several records is the value of each. */
function fillMergedDown(sheet: WorkSheet, firstRecord: number): void {
  const rows = sheet["!data"] ?? [];
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    if (start.r + 1 < firstRecord) continue;
    for (const row of rows.slice(start.r + 1, end.r + 1))
      if (row?.some((cell) => cell?.v !== undefined)) row[start.c] = rows[start.r]?.[start.c];
  }
}

function* filledRows(
  workbook: Workbook,
  sheet: string,
): Generator<GridRow & { stored: (CellObject | undefined)[] }> {
  const { book } = workbook;
  if (!book.Sheets[sheet])
    throw new UserError(`The sheet ${quote(sheet)} is damaged. Save the workbook again.`);
  const write = cellWriter(workbook);
  for (const [at, stored] of (book.Sheets[sheet]["!data"] ?? []).entries()) {
    const row = stored && { line: at + 1, cells: Array.from(stored, write), stored };
    if (row && filledCells(row) > 0) yield row;
  }
}

function headOf(workbook: Workbook, sheet: string, headerRow = 0): GridRow[] {
  const head: GridRow[] = [];
  for (const row of filledRows(workbook, sheet))
    if (row.line >= headerRow - HEAD_ROWS / 2 && head.push(row) === HEAD_ROWS) break;
  const width = Math.max(...head.map(({ cells }) => cells.length));
  return head.map(({ line, cells }) => ({
    line,
    cells: Array.from({ length: width }, (_, at) => cells[at] ?? null),
  }));
}

function namedSheet(book: WorkBook, name: string): string {
  const loosely = (sheet: string) => sheet.trim().toLowerCase() === name.trim().toLowerCase();
  const sheet = book.SheetNames.includes(name) ? name : book.SheetNames.find(loosely);
  if (sheet === undefined) throw new UserError(`It has no sheet ${quote(name)}. ${sheetsOf(book)}`);
  return sheet;
}

const sheetsOf = (book: WorkBook) => `Its sheets are ${list(book.SheetNames.map(quote), "and", Infinity)}.`;
