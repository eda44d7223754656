import type { CellObject, WorkBook, WorkSheet } from "@e965/xlsx";
import { UserError } from "../../basics/errors.ts";
import { list, quote } from "../../basics/wording.ts";
import { recordsOf } from "../frame/classify.ts";
import { fateOf, frameOf, HEAD_ROWS, noHeaderAt } from "../frame/frame.ts";
import { columnKinds, filled, filledCells, type GridRow, isTyped } from "../frame/kinds.ts";
import { wholeFile } from "../limits.ts";
import { TableBuilder, type TableReader } from "../table.ts";
import { cellWriter } from "./cell.ts";
import { openWorkbook } from "./open.ts";

const ROWS_PER_STEP = 10_000;
/** A sheet with a single column of fewer rows passes for a cover note while a better one exists. */
const SHORTEST_LIST = 10;
/** A sheet of words is passed over for one that has this many times its rows. */
const MIN_TIMES_LONGER = 3;

export const readWorkbook: TableReader = async (file, options) => {
  const { settings, progress } = options;
  await progress({ label: "Opening the workbook" });
  const { book, format } = openWorkbook(await wholeFile(file, "workbookSize"));
  const firstSheet = firstSheetWithTable(book);
  const sheet = settings.sheet === undefined ? firstSheet : namedSheet(book, settings.sheet);
  if (sheet === undefined) throw new UserError(`Its visible sheets are empty. ${sheetsOf(book)}`);
  const head = headOf(book, sheet, settings.headerRow);
  if (head.length === 0) throw new UserError(`The sheet ${quote(sheet)} is empty. ${sheetsOf(book)}`);
  const frame = frameOf(head, settings);
  if (frame.headerRow > 0 && frame.names.length === 0) throw noHeaderAt(frame.headerRow);
  fillMergedDown(book.Sheets[sheet], Math.max(frame.firstLine, frame.headerRow + 1));

  const builder = new TableBuilder();
  const storesFractions: boolean[] = [];
  const uncalculated: number[] = [];
  let nextLine = 1;
  for (const { line, cells, stored } of filledRows(book, sheet)) {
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
      if (text === null && isUncalculated(stored[at])) uncalculated[at] = (uncalculated[at] ?? 0) + 1;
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

const isUncalculated = (cell: CellObject | undefined) => Boolean(cell?.f) && cell?.v === undefined;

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
  book: WorkBook,
  sheet: string,
): Generator<GridRow & { stored: (CellObject | undefined)[] }> {
  if (!book.Sheets[sheet])
    throw new UserError(`The sheet ${quote(sheet)} is damaged. Save the workbook again.`);
  const write = cellWriter(book.Workbook?.WBProps?.date1904 ? 1904 : 1900);
  for (const [at, stored] of (book.Sheets[sheet]["!data"] ?? []).entries()) {
    const row = stored && { line: at + 1, cells: Array.from(stored, write), stored };
    if (row && filledCells(row) > 0) yield row;
  }
}

function headOf(book: WorkBook, sheet: string, headerRow = 0): GridRow[] {
  const head: GridRow[] = [];
  for (const row of filledRows(book, sheet))
    if (row.line >= headerRow - HEAD_ROWS / 2 && head.push(row) === HEAD_ROWS) break;
  const width = Math.max(...head.map(({ cells }) => cells.length));
  return head.map(({ line, cells }) => ({
    line,
    cells: Array.from({ length: width }, (_, at) => cells[at] ?? null),
  }));
}

function firstSheetWithTable(book: WorkBook): string | undefined {
  const visible = book.SheetNames.filter((_, at) => !book.Workbook?.Sheets?.[at]?.Hidden);
  const sheets = visible.map((name) => ({ name, head: headOf(book, name) }));
  const isWide = (row: GridRow) => filledCells(row) > 1;
  const tables = sheets.filter(({ head }) => head.filter(isWide).length > 1 && !isFactSheet(head));
  const longest = Math.max(...tables.map(({ head }) => head.length));
  const isFrontMatter = (head: GridRow[]) =>
    listsSheets(head, book.SheetNames) || (head.length * MIN_TIMES_LONGER <= longest && isWordsOnly(head));
  const chosen =
    tables.find(({ head }) => !isFrontMatter(head)) ??
    tables.at(0) ??
    sheets.find(({ head }) => head.length >= SHORTEST_LIST) ??
    sheets.find(({ head }) => head.some(isWide)) ??
    sheets.find(({ head }) => head.length > 0);
  return chosen?.name;
}

/** A table of contents names other sheets. */
function listsSheets(head: GridRow[], sheets: readonly string[]): boolean {
  const named = head.filter(({ cells }) => filled(cells).some((cell) => sheets.includes(cell)));
  return named.length >= head.length / 2 && named.length <= sheets.length;
}

/** Covers, notes and lists of variables have no column of numbers or dates. */
const isWordsOnly = (head: GridRow[]) => !columnKinds(head.slice(1)).some(isTyped);

/** A cover of a few labelled facts, such as “Author: | Sales”. */
const isFactSheet = (head: GridRow[]) =>
  head.length < SHORTEST_LIST &&
  head.every((row) => filledCells(row) <= 2) &&
  (filledCells(head[0]) === 1 || head.some(({ cells }) => cells.find(Boolean)?.trimEnd().endsWith(":")));

function namedSheet(book: WorkBook, name: string): string {
  const loosely = (sheet: string) => sheet.trim().toLowerCase() === name.trim().toLowerCase();
  const sheet = book.SheetNames.includes(name) ? name : book.SheetNames.find(loosely);
  if (sheet === undefined) throw new UserError(`It has no sheet ${quote(name)}. ${sheetsOf(book)}`);
  return sheet;
}

const sheetsOf = (book: WorkBook) => `Its sheets are ${list(book.SheetNames.map(quote), "and", Infinity)}.`;
