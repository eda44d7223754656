import type { CellObject, WorkBook } from "@e965/xlsx";
import { UserError } from "../../basics/errors.ts";
import { list, quote } from "../../basics/wording.ts";
import { buildWithoutFooter } from "../frame/footer.ts";
import { findHeader, frameAt, HEAD_ROWS, noHeaderAt } from "../frame/header.ts";
import { filledCells, type GridRow } from "../frame/kinds.ts";
import { wholeFile } from "../limits.ts";
import { TableBuilder, type TableReader } from "../table.ts";
import { cellWriter } from "./cell.ts";
import { openWorkbook } from "./open.ts";

const ROWS_PER_STEP = 10_000;
/** A sheet with a single column of fewer rows passes for a cover note while a better one exists. */
const SHORTEST_LIST = 10;

export const readWorkbook: TableReader = async (file, { settings, progress }) => {
  await progress({ label: "Opening the workbook" });
  const { book, format } = openWorkbook(await wholeFile(file, "workbookSize"));
  const firstSheet = firstSheetWithTable(book);
  const sheet = settings.sheet === undefined ? firstSheet : namedSheet(book, settings.sheet);
  if (sheet === undefined) throw new UserError(`Its visible sheets are empty. ${sheetsOf(book)}`);
  const head = headOf(book, sheet);
  if (head.length === 0) throw new UserError(`The sheet ${quote(sheet)} is empty. ${sheetsOf(book)}`);
  const { headerRow, firstLine } =
    settings.headerRow === undefined ? findHeader(head) : frameAt(settings.headerRow);

  const builder = new TableBuilder();
  const storesFractions: boolean[] = [];
  let names: GridRow["cells"] | undefined = headerRow === 0 ? [] : undefined;
  let nextLine = 1;
  for (const { line, cells, stored } of filledRows(book, sheet)) {
    builder.skip(nextLine, "empty", line - nextLine);
    nextLine = line + 1;
    if (line < firstLine) {
      builder.skip(line, "above");
      continue;
    }
    builder.widen(cells.length);
    if (line === headerRow) {
      names = cells;
      continue;
    }
    const row = builder.addRow(line);
    cells.forEach((text, at) => {
      builder.columns[at].setText(row, text);
      storesFractions[at] ||= stored[at]?.t === "n" && Boolean(text?.includes("."));
    });
    if (row % ROWS_PER_STEP === 0) await progress({ label: "Reading", rows: row });
  }
  if (!names) throw noHeaderAt(headerRow);

  const table = buildWithoutFooter(
    builder,
    { format, sheet, firstSheet, sheets: book.SheetNames, headerRow },
    names,
  );
  return {
    ...table,
    columns: table.columns.map((column, at) => ({ ...column, hasStoredNumbers: storesFractions[at] })),
  };
};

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

function headOf(book: WorkBook, sheet: string): GridRow[] {
  const head: GridRow[] = [];
  for (const row of filledRows(book, sheet)) if (head.push(row) === HEAD_ROWS) break;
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
  const isTable = (head: GridRow[]) => head.filter(isWide).length > 1 && !isFactSheet(head);
  const chosen =
    sheets.find(({ head }) => isTable(head)) ??
    sheets.find(({ head }) => head.length >= SHORTEST_LIST) ??
    sheets.find(({ head }) => head.some(isWide)) ??
    sheets.find(({ head }) => head.length > 0);
  return chosen?.name;
}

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
