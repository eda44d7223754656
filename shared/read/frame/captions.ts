import { indices } from "../../basics/indices.ts";
import { Body } from "./body.ts";
import { type GridRow, isTyped, kindOf } from "./kinds.ts";
import type { Lines } from "./lines.ts";

const MAX_CAPTIONS = 3;
const RECORDS = { fewest: 10, sampled: 50 };
const MIN_WORDS = 2;
/** Among so many words, one more is written like the values of its column by chance. */
const WORDS_PER_CHANCE = 4;

/** The rows straight under the header that say more of each column: a logger's units, or a survey's questions. */
export function captionsOf({ table, at }: Lines): Int32Array {
  const sample = indices(Math.min(table.rows, MAX_CAPTIONS + RECORDS.sampled)).subarray(MAX_CAPTIONS);
  if (!table.read.headerRow || sample.length < RECORDS.fewest) return indices(0);
  const body = new Body(Array.from(sample, at));
  return indices(
    indices(MAX_CAPTIONS + 1).findIndex((row) => row === MAX_CAPTIONS || !isCaption(at(row), body)),
  );
}

/** It has different words where the records have numbers or dates, and next to nothing that a record could have. */
function isCaption(row: GridRow, body: Body): boolean {
  if (body.fittingCells(row) > 0) return false;
  const texts = row.cells.map((cell) => (kindOf(cell) === "word" ? (cell?.trim() ?? "") : ""));
  const words = new Set(texts.filter((text, column) => text && isTyped(body.kinds[column])));
  const recur = texts.some((text, column) => text && body.valuesOf(column).includes(text));
  const alike = texts.filter((text, column) => text && body.shareLike(column, text) > 0.5);
  return !recur && words.size >= Math.max(MIN_WORDS, WORDS_PER_CHANCE * alike.length);
}
