import { outlineOf } from "../parse/shape.ts";
import type { DictionaryColumn } from "../table/column.ts";
import { countsBy, markedCodes } from "../table/column.ts";
import { commonestCode } from "../table/commonest.ts";
import { masked } from "../table/mask.ts";
import { NULL, type StringDictionary } from "../table/string-dictionary.ts";

/** A column's values grouped by outline. Outline 0 is null's. */
export interface Outlines {
  texts: StringDictionary;
  /** The outline of each code. */
  ofCode: Int32Array;
  /** The rows that have each outline. */
  counts: Int32Array;
}

export function outlinesOf(cells: Omit<DictionaryColumn, "codes">): Outlines {
  const { texts, ofCode } = masked(cells.texts, outlineOf);
  return { texts, ofCode, counts: countsBy(ofCode, texts.size, cells.counts) };
}

/** The codes whose outline passes the test. Each outline is tested once. */
export function codesByOutline({ texts, ofCode }: Outlines, passes: (outline: string) => boolean): number[] {
  const isWanted = Uint8Array.from({ length: texts.size }, (_, outline) =>
    Number(outline !== NULL && passes(texts.at(outline))),
  );
  return isWanted.includes(1) ? markedCodes(ofCode, isWanted) : [];
}

/** The outline that most rows have. In a column without values it is null's. */
export const usualOutline = ({ counts }: Outlines): number =>
  counts.length > 1 ? commonestCode(counts) : NULL;
