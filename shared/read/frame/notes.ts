import { filled, filledCells, isTyped, kindOf, matchOf, textOf } from "./kinds.ts";
import type { Lines } from "./lines.ts";

const MAX_NOTES = 30;
/** A text that is written like this share of a column's values could be one of them. */
const USUAL_SHARE = 0.2;

const wordsIn = (text: string) => text.trim().split(/\s+/).length;

/** The last of `rows` that are remarks on the table. A doubtful row stays data. */
export function closingNotes(lines: Lines, rows: Int32Array): number[] {
  const { table, body, at, followsGap } = lines;
  const tail = [...rows.subarray(1).subarray(-MAX_NOTES)];
  const block = tail.slice(tail.findLastIndex((row) => !isForeign(lines, row)) + 1);

  // In delimited text a line with all its delimiters was written as a record. A sheet has no such sign.
  const lacksFields = (row: number) => table.read.format !== "csv" || table.flaws.shortRows.includes(row);
  const isPhrase = /\S\s+\S/.test(block.flatMap((row) => filled(at(row).cells)).join(" "));
  const isMisplaced = block.some((row) => matchOf(at(row), body.kinds).unlike > 0);
  const isRemark = (row: number) =>
    filledCells(at(row)) === 1 && /:\s|\S+\s+\S+\s+\S/.test(at(row).cells[0] ?? "");
  // What is left of a record that was cut is no longer than the values above it.
  const isWordy = (row: number) =>
    body.valuesOf(0).every((value) => wordsIn(value) < wordsIn(at(row).cells[0] ?? ""));
  const first = block.findIndex(
    (row) =>
      followsGap(row) ||
      (isPhrase && isMisplaced && (lacksFields(row) || isRemark(row))) ||
      (lacksFields(row) && ((isRemark(row) && isWordy(row)) || textOf(at(row).cells).endsWith(":"))),
  );
  return first < 0 ? [] : block.slice(first);
}

/** Whether a row is a few words, none of which could be a value of its column. */
function isForeign({ table, body, at }: Lines, row: number): boolean {
  const { cells } = at(row);
  const couldBeValue = (cell: string | null, column: number) =>
    body.fits(column, cell) ||
    (kindOf(cell) === "word" &&
      !isTyped(body.kinds[column]) &&
      body.shareLike(column, cell ?? "") >= USUAL_SHARE);
  // In delimited text a note starts at the edge. Words further in, among words, are what is left of a record.
  const edge = body.kinds.findIndex((kind) => kind !== "blank");
  const standsAlone = (cell: string | null, column: number) =>
    column > edge &&
    kindOf(cell) === "word" &&
    body.kinds[column] === "word" &&
    kindOf(cells[column - 1]) !== "word";
  return (
    !(table.read.format === "csv" && cells.some(standsAlone)) &&
    filled(cells).length <= body.breadth / 2 &&
    (filled(cells).length === 0 || cells.some((cell) => ["word", "moment"].includes(kindOf(cell)))) &&
    !cells.some(couldBeValue)
  );
}
