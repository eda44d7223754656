import { indices } from "../../basics/indices.ts";
import { maxBy } from "../../basics/lists.ts";
import { cellsOfRow, codesWhere, rowsWith, selectRows, take } from "../../table/column.ts";
import { spilled } from "../../table/spill.ts";
import { isEmptyLine, type ReadOptions, SkippedLines, type SkipReason, type Table } from "../table.ts";
import { Body } from "./body.ts";
import { captionsOf } from "./captions.ts";
import { type Frame, HEAD_ROWS } from "./frame.ts";
import { filledCells, type GridRow, isRuler, labelOf, matchOf, textOf } from "./kinds.ts";
import { type Lines, linesOf } from "./lines.ts";
import { closingNotes } from "./notes.ts";
import { findTotals } from "./totals.ts";

/** Rulers are sought among so many rows at each end. */
const EDGE_ROWS = 30;

/** Takes out of a table, and lists, the rows that are no records: repeated headers, rulers, captions, notes and totals. */
export function recordsOf(read: Table, frame: Frame, { settings, spill }: ReadOptions): Table {
  const table = {
    ...read,
    columns: read.columns.map((column) => ({ ...column, isNameInDoubt: frame.isInDoubt })),
    flaws: {
      ...read.flaws,
      leftOut: frame.leftOut,
      doubtfulHeader: frame.isLikeRecord ? frame.headerRow : undefined,
    },
  };
  if (settings.strict) return table;

  const lines = linesOf(table);
  const reasons = new Map<number, SkipReason>();
  const isData = (row: number) => settings.dataLines?.includes(labelOf(lines.at(row).cells)) ?? false;
  const skip = (rows: Iterable<number>, reason: SkipReason) => {
    for (const row of rows) if (!isData(row)) reasons.set(row, reason);
  };
  const remaining = () => indices(table.rows, reasons.size > 0 ? (row) => !reasons.has(row) : undefined);

  for (const label of settings.skipLines ?? []) skip(rowsLabelled(table, label), "chosen");
  if (!frame.isWeak) skip(repeatedHeaders(lines), "header");
  skip(
    indices(
      table.rows,
      (row) => (row < EDGE_ROWS || row >= table.rows - EDGE_ROWS) && isRuler(lines.at(row)),
    ),
    "ruler",
  );
  skip(
    captionsOf(lines).filter((row) => !reasons.has(row)),
    "caption",
  );
  skip(closingNotes(lines, remaining()), "note");
  const { totals, wrong, doubtful } = findTotals(lines, remaining());
  skip(totals, "total");
  if (doubtful !== undefined && reasons.has(doubtful)) table.flaws.doubtfulTotal = table.lines[doubtful];
  table.flaws.wrongTotal = wrong && !isData(wrong.row) ? wrong : undefined;
  table.flaws.secondHeader = secondHeader(lines, (row) => !reasons.has(row) && !isData(row));
  if (reasons.size === 0) return table;

  const kept = remaining();
  return {
    ...table,
    rows: kept.length,
    lines: take(kept, table.lines),
    columns: table.columns.map((column) => spilled({ ...column, ...selectRows(column, kept) }, spill)),
    skipped: listed(lines, reasons),
    flaws: renumbered(table, kept),
  };
}

/** The rows that hold a text in a column, apart from the spaces around it. */
function rowsHolding(column: Table["columns"][number], text: string): Int32Array {
  const { texts } = column;
  const matches = (code: number) => texts.lengthAt(code) >= text.length && texts.at(code).trim() === text;
  return rowsWith(column, codesWhere(column, matches));
}

export function rowsLabelled(table: Pick<Table, "columns">, label: string): number[] {
  const [first] = label.split(" | ");
  const rows = table.columns.flatMap((column) => [...rowsHolding(column, first)]);
  return rows.filter((row) => labelOf(cellsOfRow(table, row)) === label);
}

/** Files that were joined end to end, and printed pages, repeat their header. */
function repeatedHeaders({ table, at, body }: Lines): Iterable<number> {
  const names = table.columns.map(({ name }) => name);
  const named = table.columns.filter(({ name }) => name.trim());
  const smallest = maxBy(named, ({ texts }) => -texts.size);
  // The one column of a list may well hold its own name.
  if (!smallest || (named.length === 1 && body.kinds[0] === "word")) return [];
  return rowsHolding(smallest, smallest.name.trim()).filter((row) => textOf(at(row).cells) === textOf(names));
}

/** A row after a gap that has names where numbers or dates belong, and other rows below it. */
function secondHeader(
  { table, at, body, followsGap }: Lines,
  isKept: (row: number) => boolean,
): number | undefined {
  if (!table.skipped.some(isEmptyLine)) return undefined;
  const isNames = (row: GridRow) =>
    filledCells(row) > 1 &&
    matchOf(row, body.kinds).unlike > 0 &&
    new Body(body.rows.filter(({ line }) => line !== row.line)).fittingCells(row) === 0;
  return indices(Math.max(0, table.rows - 2), (row) => followsGap(row) || followsGap(row - 1))
    .subarray(0, HEAD_ROWS)
    .find((row) => isKept(row) && isNames(at(row)));
}

function listed({ table, at }: Lines, reasons: ReadonlyMap<number, SkipReason>): Table["skipped"] {
  const skipped = new SkippedLines(table.skipped);
  for (const [row, reason] of reasons) {
    const { line, cells } = at(row);
    const breaks = table.read.format === "csv" ? (cells.join().match(/\r\n?|\n/g)?.length ?? 0) : 0;
    skipped.add(line, reason, 1 + breaks, cells);
  }
  return skipped.inOrder();
}

function renumbered({ rows, flaws }: Table, kept: Int32Array): Table["flaws"] {
  const newRows = new Int32Array(rows).fill(-1);
  for (let row = 0; row < kept.length; row++) newRows[kept[row]] = row;
  const renumber = (old: number[]) => old.map((row) => newRows[row]).filter((row) => row >= 0);
  const { shortRows, longRows, unclosedQuotes, wrongTotal, secondHeader } = flaws;
  return {
    ...flaws,
    shortRows: renumber(shortRows),
    longRows: renumber(longRows),
    unclosedQuotes: renumber(unclosedQuotes),
    wrongTotal: wrongTotal && { ...wrongTotal, row: newRows[wrongTotal.row] },
    secondHeader: secondHeader && newRows[secondHeader],
  };
}
