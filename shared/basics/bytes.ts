const WORD = 4;
const BLOCK_WORDS = 8;
/** Up to this length a loop is quicker than a call to the host. */
export const SHORT_TEXT = 32;

/** The position of the next byte that is not ASCII, or else the end. */
export function nextHighByte(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] < 0x80 && (bytes.byteOffset + at) % WORD !== 0) at++;
  if (at < bytes.length && bytes[at] < 0x80) {
    const words = new Int32Array(bytes.buffer, bytes.byteOffset + at, Math.floor((bytes.length - at) / WORD));
    at += WORD * asciiWords(words);
  }
  while (at < bytes.length && bytes[at] < 0x80) at++;
  return at;
}

/** How many words at the start are ASCII, in whole blocks. */
function asciiWords(words: Int32Array): number {
  let at = 0;
  for (const last = words.length - BLOCK_WORDS; at <= last; at += BLOCK_WORDS) {
    const first = words[at] | words[at + 1] | words[at + 2] | words[at + 3];
    if ((first | words[at + 4] | words[at + 5] | words[at + 6] | words[at + 7]) & (0x80808080 | 0)) break;
  }
  return at;
}

/** For a cell's few bytes this is quicker than `set`. The last word may overlap the one before. */
export function copyBytes(source: DataView, start: number, end: number, target: DataView, to: number): void {
  const shift = to - start;
  if (end - start < WORD) {
    for (let at = start; at < end; at++) target.setUint8(at + shift, source.getUint8(at));
    return;
  }
  const last = end - WORD;
  for (let at = start; at < last; at += WORD) target.setInt32(at + shift, source.getInt32(at, true), true);
  target.setInt32(last + shift, source.getInt32(last, true), true);
}

/** Whether so many bytes are the same in two places. */
export function haveSameBytes(
  one: DataView,
  at: number,
  other: DataView,
  otherAt: number,
  length: number,
): boolean {
  if (length < WORD) return shortWord(one, at, length) === shortWord(other, otherAt, length);
  const last = length - WORD;
  if (one.getInt32(at + last, true) !== other.getInt32(otherAt + last, true)) return false;
  for (let done = 0; done < last; done += WORD)
    if (one.getInt32(at + done, true) !== other.getInt32(otherAt + done, true)) return false;
  return true;
}

/** Below, at or above 0 as so many bytes in one place sort against those in another. */
export function compareBytes(
  one: DataView,
  at: number,
  other: DataView,
  otherAt: number,
  length: number,
): number {
  let done = 0;
  while (done + WORD < length && one.getInt32(at + done) === other.getInt32(otherAt + done)) done += WORD;
  while (done < length && one.getUint8(at + done) === other.getUint8(otherAt + done)) done++;
  return done < length ? one.getUint8(at + done) - other.getUint8(otherAt + done) : 0;
}

/** Up to three bytes as one number. */
export function shortWord(source: DataView, at: number, length: number): number {
  if (length === 0) return 0;
  return (
    source.getUint8(at) |
    (source.getUint8(at + (length >> 1)) << 8) |
    (source.getUint8(at + length - 1) << 16)
  );
}

export const viewOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): DataView =>
  new DataView(buffer, byteOffset, byteLength);

const encoder = new TextEncoder();
let scratch = new Uint8Array(1024);
let scratchView = viewOf(scratch);

/** Writes a text as UTF-8 where there is room for three bytes a character. Gives how many it took. */
export function encodeAt(text: string, target: Uint8Array, start: number): number {
  let at = 0;
  if (text.length <= SHORT_TEXT)
    for (; at < text.length && text.charCodeAt(at) < 0x80; at++) target[start + at] = text.charCodeAt(at);
  return at === text.length ? at : encoder.encodeInto(text, target.subarray(start)).written;
}

/** A text as UTF-8, in a buffer that the next call overwrites. */
export function encoded(text: string): { view: DataView; length: number } {
  if (scratch.length < 3 * text.length) {
    scratch = new Uint8Array(3 * text.length);
    scratchView = viewOf(scratch);
  }
  return { view: scratchView, length: encodeAt(text, scratch, 0) };
}
