import { sum } from "../basics/lists.ts";
import { LONGEST_VALUE } from "../parse/reader.ts";
import { outlineOf } from "../parse/shape.ts";
import { isBlank, isPlaceholder, PLACEHOLDERS } from "../parse/words.ts";
import type { SourceColumn } from "../read/table.ts";
import type { Grouping } from "../table/column.ts";
import { NULL } from "../table/string-dictionary.ts";
import { codesByOutline, type Outlines, outlinesOf } from "./outlines.ts";

/** A column without the order of its rows, which its analysis does not need. */
export type CountedTexts = Omit<SourceColumn, "codes">;

/** What can be told of a column before its type is known. */
export interface BasicProfile {
  outlines: Outlines;
  /** The codes of texts that are empty or only white space. */
  blanks: number[];
  /** The codes of texts such as `N/A`. */
  placeholders: number[];
  nulls: number;
  empties: number;
  distinct: number;
  /** The rows that are neither null, empty nor a placeholder. */
  present: number;
}

export interface BasicColumn extends SourceColumn, BasicProfile {}
export interface OutlinedTexts extends CountedTexts, BasicProfile {}

const PLACEHOLDER_OUTLINES = new Set([...PLACEHOLDERS].map(outlineOf));

export function rowsIn({ counts }: Pick<Grouping, "counts">, codes: Iterable<number>): number {
  let rows = 0;
  for (const code of codes) rows += counts[code];
  return rows;
}

export const withBasicProfile = (column: SourceColumn): BasicColumn => ({
  ...column,
  ...basicProfileOf(column),
});

export function basicProfileOf(column: CountedTexts): BasicProfile {
  const { texts, counts } = column;
  const outlines = outlinesOf(column);
  const blanks = codesByOutline(outlines, isBlank);
  const placeholders = codesByOutline(
    outlines,
    (outline) => outline.length <= LONGEST_VALUE && PLACEHOLDER_OUTLINES.has(outline.trim().toLowerCase()),
  ).filter((code) => isPlaceholder(texts.at(code)));
  const [nulls, empties] = [counts[NULL], rowsIn(column, blanks)];
  const present = sum(outlines.counts) - nulls - empties - rowsIn(column, placeholders);
  return { outlines, blanks, placeholders, nulls, empties, distinct: texts.size - 1, present };
}
