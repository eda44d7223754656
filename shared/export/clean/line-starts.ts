import { resized } from "../../basics/indices.ts";

const [LF, CR] = [0x0a, 0x0d];
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const WORD = 4;
/** The lowest and the highest bit of each byte of a word. */
const [ONES, HIGH_BITS] = [0x01010101, 0x80808080 | 0];

/** Where each line begins. A byte order mark belongs to the file, so that it stays when the first row goes. */
export function lineStarts(bytes: Uint8Array): Uint32Array {
  let starts = new Uint32Array(1024);
  let lines = 1;
  while (BYTE_ORDER_MARK.every((byte, at) => bytes[starts[0] + at] === byte))
    starts[0] += BYTE_ORDER_MARK.length;
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  for (let from = 0; from < length; from += WORD) {
    // SWAR, as in the scanner: passes over four bytes at once if none is a control character.
    const word = from + WORD <= length ? view.getInt32(from, true) : 0;
    if (((word - (CR + 1) * ONES) & ~word & HIGH_BITS) === 0) continue;
    for (let at = from; at < from + WORD; at++) {
      if (bytes[at] !== LF && (bytes[at] !== CR || bytes[at + 1] === LF)) continue;
      if (lines === starts.length) starts = resized(starts, 2 * lines);
      starts[lines++] = at + 1;
    }
  }
  return starts.subarray(0, lines);
}
