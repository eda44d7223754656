import { Dictionary } from "./dictionary.ts";
import type { Texts } from "./texts.ts";

/** Groups texts by what is left of them once each is masked, as when every digit becomes `0`. */
export function masked(texts: Texts, mask: (text: string) => string): { texts: Texts; ofCode: Int32Array } {
  const { bytes, offsets } = texts;
  const marks = byteMarks(mask);
  const dictionary = new Dictionary();
  const ofCode = new Int32Array(texts.size);
  let marked = new Uint8Array(256);
  let view = new DataView(marked.buffer);
  // Most texts come out like the one before, which then needs no looking up.
  let lastLength = -1;
  for (let code = 1; code < ofCode.length; code++) {
    const start = offsets[code];
    const length = offsets[code + 1] - start;
    if (length > marked.length) {
      marked = new Uint8Array(2 * length);
      view = new DataView(marked.buffer);
    }
    let changes = length ^ lastLength;
    let highBits = 0;
    for (let at = 0; at < length; at++) {
      const mark = marks[bytes[start + at]];
      changes |= mark ^ marked[at];
      highBits |= mark;
      marked[at] = mark;
    }
    const isAscii = highBits < 0x80;
    if (!isAscii) ofCode[code] = dictionary.internText(mask(texts.at(code)));
    else ofCode[code] = changes === 0 ? ofCode[code - 1] : dictionary.intern(view, 0, length);
    lastLength = length;
  }
  return { texts: dictionary.texts(), ofCode };
}

const ASCII = String.fromCharCode(...Array(0x80).keys());

/** A mask must turn each ASCII character into one other, whatever stands around it. Other bytes stand for themselves. */
function byteMarks(mask: (text: string) => string): Uint8Array {
  const marks = new Uint8Array(256).fill(0x80);
  new TextEncoder().encodeInto(mask(ASCII), marks);
  return marks;
}
