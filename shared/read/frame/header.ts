import { countBy } from "../../basics/lists.ts";
import { namesDate } from "../../parse/languages.ts";
import { Body } from "./body.ts";
import { columnKinds, filledCells, type GridRow, matchOf, textOf } from "./kinds.ts";

const SAMPLED_ROWS = 15;

/** Where a table starts. */
export interface Start {
  /** The header's line, or 0 if there is none. */
  headerRow: number;
  /** The first line of the table: the header, or else the first row of data. */
  firstLine: number;
  /** The header has words where the rows below have numbers or dates, so it can hardly be data. */
  isEvident: boolean;
}

export const commonWidth = (rows: readonly GridRow[]): number =>
  countBy(rows.toReversed(), ({ cells }) => cells.length).at(0)?.[0] ?? 0;

/** Finds the first row that names the table's columns, among a file's first rows that are not blank. */
export function findHeader(head: readonly GridRow[]): Start {
  const body = head.slice(Math.max(1, head.length >> 1)).slice(0, SAMPLED_ROWS);
  const kinds = columnKinds(body);
  const width = commonWidth(body);
  const breadth = Math.min(width, Math.max(0, ...body.map(filledCells)));
  const isSparse = (row: GridRow) => filledCells(row) < Math.max(Math.min(2, breadth), breadth / 2);
  const isComment = (row: GridRow) => row.cells[0]?.startsWith("#") ?? false;
  const isEvident = (row: GridRow) => matchOf(row, kinds).unlike > 0 || namesYears(row, body);
  const isData = (row: GridRow) => matchOf(row, kinds).like > 0 && !isEvident(row);
  const isStrayComment = (row: GridRow) => isComment(row) && row.cells.length !== width;
  // A cross table has numbers among its names too, but no record of it is as full.
  const isFullest = (row: GridRow) => filledCells(row) === width && breadth < width / 2;
  const looksLikeNames = (row: GridRow) =>
    namesYears(row, body) || (isEvident(row) && (matchOf(row, kinds).like === 0 || isFullest(row)));
  const namesDates = ({ cells }: GridRow) =>
    cells.some((cell, at) => kinds[at] === "moment" && namesDate(cell ?? ""));
  const hasTypedColumns = kinds.includes("number") || kinds.includes("moment");

  /** Whether a later row makes the row that passed for the header look like a title, a group name or a comment. */
  const outranks = (at: number, earlier: GridRow) => {
    const [above, row, below] = [head[at - 1], head[at], head.at(at + 1)];
    if (isStrayComment(earlier)) return true;
    if (!looksLikeNames(row)) return false;
    const standsApart = row.line > above.line + 1 && below?.line === row.line + 1;
    if (standsApart || isComment(earlier) || !isEvident(earlier))
      return filledCells(row) >= filledCells(earlier);
    if (filledCells(row) === filledCells(earlier)) return namesDates(row) && !namesDates(earlier);
    return filledCells(row) > filledCells(earlier) && !namesAllButFirst(earlier, width);
  };

  let header: GridRow | undefined;
  for (const [at, row] of head.entries()) {
    if (isSparse(row) || (isStrayComment(row) && isData(row))) continue;
    if (isData(row) && !opensWithPairs(head, at, breadth)) {
      // With two columns, a header that leaves one unnamed is as sparse as a title.
      const above = at > 0 && breadth === 2 ? head[at - 1] : undefined;
      if (above?.cells.length === width && isEvident(above)) header ??= above;
      if (!header) return { headerRow: 0, firstLine: row.line, isEvident: false };
      break;
    }
    if (!header || outranks(at, header)) header = row;
    else if (!hasTypedColumns) break;
  }
  header ??= head[0];
  const { line } = header;
  // Under a survey's questions stand its answers, which the records repeat.
  const upper = head.find((row) => row.line === line - 1 && filledCells(row) > 1);
  const isLower = upper !== undefined && looksLikeNames(upper) && matchOf(header, kinds).like === 0;
  if (!isLower && isRecord(header, head) && !namesYears(header, body))
    return { headerRow: 0, firstLine: line, isEvident: false };
  return { headerRow: line, firstLine: line, isEvident: isEvident(header) };
}

/** Whether what passed for the header is a record: more of its cells fit their columns than do not. */
function isRecord(row: GridRow, head: readonly GridRow[]): boolean {
  // Files that were joined end to end repeat their header.
  const isOther = ({ line, cells }: GridRow) => line > row.line && textOf(cells) !== textOf(row.cells);
  const body = new Body(head.filter(isOther));
  const misfits = row.cells.filter(
    (cell, column) => cell?.trim() && !body.fits(column, cell) && body.shareLike(column, cell) === 0,
  );
  const fitting = body.fittingCells(row);
  return fitting > misfits.length && 2 * fitting >= filledCells(row);
}

/** R and pandas leave the column of row labels unnamed. Group names would leave more gaps, or repeat. */
function namesAllButFirst({ cells: [first, ...rest] }: GridRow, width: number): boolean {
  return !first && new Set(rest.filter(Boolean)).size === width - 1;
}

/** Lines such as “Account,12345” above a wider table hold numbers too, yet are no data. */
function opensWithPairs(head: readonly GridRow[], at: number, breadth: number): boolean {
  return breadth > 2 && head.slice(0, at + 1).every((row) => filledCells(row) <= 2);
}

/** Whether the row has different years over columns that hold other numbers. */
export function namesYears({ cells }: GridRow, body: readonly GridRow[]): boolean {
  const isYear = (cell: string | null | undefined) => /^\s*(?:19|20)\d\d\s*$/.test(cell ?? "");
  const numbered = cells.flatMap((cell, at) => (/^[\s\d.,-]*\d[\s\d.,-]*$/.test(cell ?? "") ? at : []));
  return (
    numbered.length > 0 &&
    numbered.every((at) => isYear(cells[at])) &&
    new Set(numbered.map((at) => cells[at])).size === numbered.length &&
    numbered.some((at) => body.filter((row) => isYear(row.cells[at])).length <= body.length / 2)
  );
}
