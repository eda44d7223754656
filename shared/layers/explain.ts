import { countBy, sum } from "../basics/lists.ts";
import { count, quote, shorten } from "../basics/wording.ts";
import type { EvidenceOf } from "../findings/evidence.ts";
import { OTHER_VALUES } from "../findings/evidence.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { cellAt, type DictionaryColumn } from "../table/column.ts";
import { commonestCodes } from "../table/commonest.ts";
import { NULL } from "../table/string-dictionary.ts";

const USUAL_BARS = 4;
const FLAGGED_BARS = 6;
export const LONGEST_LABEL = 60;

/** “3 values in “city””. */
export const valuesIn = (rows: Int32Array, column: { name: string }): string =>
  `${count(rows.length, "value")} in ${quote(column.name)}`;

export const quoteText = (text: string | null): string => (text?.trim() ? quote(text) : "a blank");

export const quoteCell = (column: DictionaryColumn, row: number): string => quoteText(cellAt(column, row));

/** The words that introduce an example, or the only case. */
export const suchAs = (rows: { length: number }): string => (rows.length === 1 ? ": " : ", such as ");

export const bar = (label: string, rows: number, isFlagged: boolean) => ({
  label: shorten(label, LONGEST_LABEL),
  rows,
  isFlagged,
});

/** A column's commonest values beside the flagged ones. Where no value repeats, the rest make one bar. */
export function valueBars(column: ColumnProfile, rows: Int32Array): EvidenceOf<"bars"> {
  const flagged = countBy(rows, (row) => column.codes[row]);
  const flaggedCodes = new Set(flagged.map(([code]) => code));
  const labelOf = (code: number) => (code === NULL ? "(no value)" : column.texts.at(code));
  const others = commonestCodes(column.counts, USUAL_BARS + FLAGGED_BARS).filter(
    (code) => !flaggedCodes.has(code),
  );
  const flaggedValues = sum(flagged.map(([code, total]) => (code === NULL ? 0 : total)));
  const usual =
    column.role === "category" && others.length > 0
      ? others.slice(0, USUAL_BARS).map((code) => bar(labelOf(code), column.counts[code], false))
      : [bar(OTHER_VALUES, column.codes.length - column.nulls - flaggedValues, false)];
  const odd = flagged.slice(0, FLAGGED_BARS).map(([code, total]) => bar(labelOf(code), total, true));
  return { kind: "bars", of: "values", bars: [...usual, ...odd] };
}

/** So many characters stand before the difference between two long texts. */
const LEAD_IN = 20;

/** Two texts, quoted from near where they first differ, so that shortening does not hide the difference. */
export function quoteApart(one: string, other: string): string[] {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return [one, other].map((text) => quote(at > 2 * LEAD_IN ? `…${text.slice(at - LEAD_IN)}` : text));
}
