import { outlineOf } from "../parse/shape.ts";
import type { Cells } from "../table/column.ts";
import { Dictionary } from "../table/dictionary.ts";
import { NULL, type Texts } from "../table/texts.ts";

/** A column's values grouped by outline. Outline 0 is null's. */
export interface Outlines {
  texts: Texts;
  /** The outline of each code. */
  ofCode: Int32Array;
  /** The rows that have each outline. */
  counts: Int32Array;
}

/** A byte beyond ASCII stands for itself. */
const BYTE_OUTLINES = Uint8Array.from({ length: 256 }, (_, byte) =>
  byte < 0x80 ? outlineOf(String.fromCharCode(byte)).charCodeAt(0) : byte,
);

export function outlinesOf({ texts, counts }: Cells): Outlines {
  const { bytes, offsets } = texts;
  const dictionary = new Dictionary();
  const ofCode = new Int32Array(texts.size);
  let outline = new Uint8Array(256);
  let view = new DataView(outline.buffer);
  // Most values have the outline of the one before, which then needs no looking up.
  let lastLength = -1;
  for (let code = 1; code < ofCode.length; code++) {
    const start = offsets[code];
    const length = offsets[code + 1] - start;
    if (length > outline.length) {
      outline = new Uint8Array(2 * length);
      view = new DataView(outline.buffer);
    }
    let changes = length ^ lastLength;
    let highBits = 0;
    for (let at = 0; at < length; at++) {
      const mark = BYTE_OUTLINES[bytes[start + at]];
      changes |= mark ^ outline[at];
      highBits |= mark;
      outline[at] = mark;
    }
    const isAscii = highBits < 0x80;
    if (!isAscii) ofCode[code] = dictionary.internText(outlineOf(texts.at(code)));
    else ofCode[code] = changes === 0 ? ofCode[code - 1] : dictionary.intern(view, 0, length);
    lastLength = length;
  }

  const distinct = dictionary.texts();
  const rows = new Int32Array(distinct.size);
  for (let code = 0; code < texts.size; code++) rows[ofCode[code]] += counts[code];
  return { texts: distinct, ofCode, counts: rows };
}

/** The codes whose outline passes the test. Each outline is tested once. */
export function codesByOutline({ texts, ofCode }: Outlines, passes: (outline: string) => boolean): number[] {
  const isWanted = Uint8Array.from({ length: texts.size }, (_, outline) =>
    Number(outline !== NULL && passes(texts.at(outline))),
  );
  const codes: number[] = [];
  if (isWanted.includes(1))
    for (let code = 1; code < ofCode.length; code++) if (isWanted[ofCode[code]]) codes.push(code);
  return codes;
}
