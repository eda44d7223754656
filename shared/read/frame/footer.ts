import { maxBy } from "../../basics/lists.ts";
import { DECIMAL_MARKS, type DecimalMark, numberForm, readNumber } from "../../parse/number.ts";
import { outlineOf } from "../../parse/shape.ts";
import { cellAt, codesWhere } from "../../table/column.ts";
import type { Reading } from "../settings.ts";
import type { SkipReason, SourceColumn, Table, TableBuilder } from "../table.ts";
import { columnKinds, filledCells, type GridRow, kindOf, matchOf } from "./kinds.ts";

const MAX_NOTES = 30;
const SAMPLED_ROWS = 15;
const TOTAL_LABEL =
  /^\s*(?:(?:grand|overall) )?(?:totals?|sum|summe|gesamt(?:summe)?|totaal|totale|totalt)(?![\p{L}\d])/iu;

/** Builds the table without the closing notes and the row of totals below it. */
export function buildWithoutFooter(
  builder: TableBuilder,
  read: Reading,
  names: readonly (string | null)[],
): Table {
  let table = builder.build(read, names);
  const skipLast = (count: number, reason: SkipReason) => {
    for (const { line, cells } of gridRows(table, table.rows - count, table.rows)) {
      const breaks = read.format === "csv" ? (cells.join().match(/\r\n?|\n/g)?.length ?? 0) : 0;
      builder.skip(line, reason, 1 + breaks);
    }
    builder.rows -= count;
    if (count > 0) table = builder.build(read, names);
  };

  skipLast(closingNotes(table), "note");
  const totals = statedTotals(table);
  const wrong = totals.find(({ addsUp }) => !addsUp);
  if (wrong) table.flaws.wrongTotal = wrong;
  else if (totals.length > 0) skipLast(1, "total");
  return table;
}

function gridRows({ columns, lines }: Table, from: number, to: number): GridRow[] {
  const rows = Array.from({ length: to - from }, (_, at) => from + at);
  return rows.map((row) => ({ line: lines[row], cells: columns.map((column) => cellAt(column, row)) }));
}

/** The number of last rows that are sparse words, after an empty line or where numbers or dates belong. */
function closingNotes(table: Table): number {
  const body = gridRows(table, 0, Math.min(SAMPLED_ROWS, (table.rows + 1) >> 1));
  const kinds = columnKinds(body);
  const breadth = Math.max(0, ...body.map(filledCells));
  const isWords = (row: GridRow) =>
    matchOf(row, kinds).like === 0 && row.cells.some((cell) => kindOf(cell) === "word");
  const tail = gridRows(table, Math.max(1, table.rows - MAX_NOTES), Math.max(1, table.rows));
  const couldBeNote = (row: GridRow) => filledCells(row) <= breadth / 2 && isWords(row);
  const block = tail.slice(tail.findLastIndex((row) => !couldBeNote(row)) + 1);

  const isDoubleSpaced = table.skipped.length > table.rows / 2 + MAX_NOTES || isSpacedOut(table, body);
  const afterGap = isDoubleSpaced ? -1 : block.findIndex(({ line }) => followsSkipped(table, line));
  const isMisplaced = (rows: GridRow[]) =>
    isPhrase(block) && rows.some((row) => matchOf(row, kinds).unlike > 0);
  if (afterGap >= 0 && !isMisplaced(block.slice(0, afterGap))) return block.length - afterGap;
  return isMisplaced(block) ? block.length : 0;
}

const followsSkipped = ({ skipped }: Table, line: number) =>
  skipped.findLast((skip) => skip.line < line)?.line === line - 1;

const isSpacedOut = (table: Table, body: GridRow[]) =>
  body.length > 1 && body.slice(1).every(({ line }) => followsSkipped(table, line));

/** One stray word could be a mistyped value, and a doubtful row stays data. */
const isPhrase = (block: GridRow[]) => /\S\s+\S/.test(block.flatMap(({ cells }) => cells.join("")).join(" "));

/** The figures of a last row that calls itself a total, each beside its column's real sum. */
function statedTotals(table: Table) {
  if (table.rows < 2) return [];
  const last = table.rows - 1;
  const isLabel = (column: SourceColumn) =>
    TOTAL_LABEL.test(cellAt(column, last) ?? "") && column.counts[column.codes[last]] === 1;
  if (!table.columns.some(isLabel)) return [];
  return table.columns.flatMap((column) => {
    const readings = DECIMAL_MARKS.flatMap((mark) => totalOf(column, cellAt(column, last) ?? "", mark) ?? []);
    return maxBy(readings, ({ addsUp }) => Number(addsUp)) ?? [];
  });
}

function totalOf(column: SourceColumn, text: string, mark: DecimalMark) {
  const form = numberForm(outlineOf(text), mark);
  if (!form) return undefined;
  const stated = form.read(text);
  let sum = -stated;
  for (const code of codesWhere(column))
    sum += (readNumber(column.texts.at(code), mark) || 0) * column.counts[code];
  const rounding = 0.5 / 10 ** form.decimals + Math.abs(stated) * 1e-12;
  return { column: column.name.trim(), stated, sum, addsUp: Math.abs(sum - stated) <= rounding };
}
