import { UserError } from "../../basics/errors.ts";
import type { ReadSettings } from "../settings.ts";
import type { SkipReason } from "../table.ts";
import { Body } from "./body.ts";
import { commonWidth, findHeader, namesYears, type Start } from "./header.ts";
import {
  type Cells,
  filled,
  filledCells,
  type GridRow,
  isRuler,
  isTyped,
  kindOf,
  labelOf,
  matchOf,
  textOf,
} from "./kinds.ts";

/** How many of a file's first rows are studied to find its header. */
export const HEAD_ROWS = 200;
/** So many lines of one width with a column of numbers or dates are a table, not facts about one. */
const MIN_TABLE_LINES = 5;

/** What a table's first lines are. */
export interface Frame extends Start {
  names: Cells;
  /** The names may be values. */
  isInDoubt: boolean;
  /** Nothing tells the header from a record, so lines that resemble it may be records too. */
  isWeak: boolean;
  /** Some of the header's cells are values of their columns. */
  isLikeRecord: boolean;
  /** The line above the header, where the two name the columns together. */
  upperRow?: number;
  /** Lines above the table that the user calls data. */
  kept: number[];
  /** Lines above the table that could be records. */
  leftOut: number[];
}

export const noHeaderAt = (line: number): UserError =>
  new UserError(`No row starts on line ${line}, so it cannot be the header. Choose another header row.`);

/** What becomes of a line that is not blank, before anything is known of the lines below the head. */
export function fateOf(line: number, frame: Frame): SkipReason | "names" | "row" {
  if (line === frame.headerRow) return "names";
  if (line >= frame.firstLine || frame.kept.includes(line)) return "row";
  return line === frame.upperRow ? "upperHeader" : "above";
}

/** `head` is the first rows that are not blank. */
export function frameOf(head: readonly GridRow[], settings: ReadSettings): Frame {
  const given = settings.headerRow ?? (settings.strict ? head.at(0)?.line : undefined);
  const lines = head.filter((row) => !isRuler(row));
  const start =
    given === undefined && lines.length > 0
      ? findHeader(lines)
      : { headerRow: given ?? 0, firstLine: given ?? 0, isEvident: true };
  const [upper, header] =
    given === undefined ? headerRows(lines, start) : [undefined, head.find(({ line }) => line === given)];
  const firstLine = header?.line ?? start.firstLine;
  const records = lines.filter(({ line }) => line >= firstLine && line !== header?.line);
  const body = new Body(records.filter(({ cells }) => textOf(cells) !== textOf(header?.cells ?? [])));
  const above = lines.filter((row) => row.line < firstLine && row !== upper);
  const isAmong =
    (labels: string[] = []) =>
    (row: GridRow) =>
      labels.includes(labelOf(row.cells));
  const undecided = above.filter(
    (row) => !isAmong(settings.dataLines)(row) && !isAmong(settings.skipLines)(row),
  );
  const isUnclear = header !== undefined && !isPlainlyHeader(header, body);
  const isInDoubt = given === undefined && isUnclear;
  const isLikeRecord = isInDoubt && holdsValues(header, body);
  const isWeak = isLikeRecord || (isInDoubt && !start.isEvident);
  const certainty = !header ? "none" : isWeak ? "weak" : isInDoubt ? "likely" : "plain";
  return {
    headerRow: header?.line ?? start.headerRow,
    firstLine,
    isEvident: start.isEvident,
    names: header ? (upper ? joined(upper.cells, header.cells) : header.cells) : [],
    // A strict reading takes the first line whatever it holds.
    isInDoubt:
      settings.headerRow === undefined && (isUnclear || (header !== undefined && mayBeOddRecord(header))),
    isWeak,
    isLikeRecord,
    upperRow: upper?.line,
    kept: above.filter(isAmong(settings.dataLines)).map(({ line }) => line),
    leftOut: given === undefined ? recordLike(undecided, body, certainty).map(({ line }) => line) : [],
  };
}

/** The header, with the row above it where the two name the columns together. */
function headerRows(head: readonly GridRow[], { headerRow, firstLine }: Start): (GridRow | undefined)[] {
  const at = head.findIndex(({ line }) => line === firstLine);
  const [above, found, below] = [head[at - 1], head[at], head.at(at + 1)];
  if (headerRow === 0) return [undefined, namesSomeColumns(above, head.slice(at)) ? above : undefined];
  const body = new Body(head.slice(at + 2));
  // The lower row may look like values, as a survey's answers do. The upper one may not.
  const isPair = (upper: GridRow, lower: GridRow) =>
    completes(upper.cells, lower.cells) && !holdsValues(upper, body);
  if (above?.line === found.line - 1 && isPair(above, found)) return [above, found];
  const isLower =
    below !== undefined &&
    body.rows.length > 2 &&
    found.cells.some((_, column) => column > 0 && spans(found, column) && below.cells[column]) &&
    body.fittingCells(below) <= filledCells(below) / 2 &&
    matchOf(below, body.kinds).like === 0 &&
    isPair(found, below);
  return isLower ? [found, below] : [undefined, found];
}

/** A name over several columns is followed by blanks, or written again. */
const spans = ({ cells }: GridRow, column: number) =>
  !cells[column]?.trim() || cells[column] === cells[column - 1];

/** A header that names only the first columns is as sparse as a title, but has several words that no record has. */
function namesSomeColumns(row: GridRow | undefined, records: readonly GridRow[]): boolean {
  if (!row || row.line !== records[0].line - 1 || row.cells.length >= commonWidth(records)) return false;
  const isWord = (cell: string | null) => kindOf(cell) === "word" && !/[:#]/.test(cell ?? "");
  return row.cells.length > 1 && row.cells.every(isWord) && new Body(records).fittingCells(row) === 0;
}

/** Whether the lower row has blanks or repeats, and the upper row makes up for them. */
function completes(upper: Cells, lower: Cells): boolean {
  const distinct = (cells: Cells) => new Set(filled(cells)).size;
  // “Account:” labels a fact, though a survey's question may end so too.
  const names = upper.filter(
    (cell) => cell?.trim() && !cell.trim().endsWith(":") && kindOf(cell) !== "placeholder",
  );
  const isNames = names.length > Math.max(1, filled(upper).length / 2);
  return isNames && distinct(joined(upper, lower)) > distinct(lower);
}

/** An upper name stands for the columns from its own to the next upper name. */
function joined(upper: Cells, lower: Cells): Cells {
  let group = "";
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    const [above, below] = [upper[column]?.trim() ?? "", lower[column]?.trim() ?? ""];
    const name = [...new Set([above || (below && group), below])].join(" ").trim();
    if (above || !below) group = below && above;
    return name;
  });
}

/** A lone cell may as well be a dirty record, and a long number that of an account, as in the first line of a bank's file. */
const mayBeOddRecord = (header: GridRow) =>
  filledCells(header) === 1 || filled(header.cells).some((cell) => /\d{5}/.test(cell));

const holdsValues = (row: GridRow, body: Body) => body.fittingCells(row) > 0 && !namesYears(row, body.rows);

/** No cell of it fits its column, and two are written as no value below them is. */
function isPlainlyHeader(header: GridRow, body: Body): boolean {
  const unlike = header.cells.filter((cell, column) => {
    if (kindOf(cell) !== "word" || body.valuesOf(column).length === 0) return false;
    return isTyped(body.kinds[column]) || body.shareLike(column, cell ?? "") === 0;
  });
  return body.fittingCells(header) === 0 && unlike.length >= Math.min(2, filledCells(header));
}

/** The less sure the header, the less marks where the table begins, and the less a line needs to pass for a record. */
function recordLike(
  above: readonly GridRow[],
  body: Body,
  header: "plain" | "likely" | "weak" | "none",
): GridRow[] {
  const wide = above.filter((row) => filledCells(row) > 1);
  const isTable = wide.length >= MIN_TABLE_LINES && new Body(wide.slice(1)).kinds.some(isTyped);
  if (isTable) return wide;
  const width = commonWidth(body.rows);
  return above.filter((row, at) => {
    const { line, cells } = row;
    const fitting = body.fittingCells(row);
    if (fitting >= (header === "none" ? 1 : Math.max(2, body.breadth / 2))) return true;
    if (header === "plain" || cells.length !== width) return false;
    if (header === "likely") return fitting > 0;
    const adjoinsRecords = line + above.length - at === body.rows.at(0)?.line;
    return (
      fitting > 0 || adjoinsRecords || cells.some((cell, column) => cell && body.shareLike(column, cell) > 0)
    );
  });
}
