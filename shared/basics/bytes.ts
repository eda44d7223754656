const WORD = 4;
const BLOCK_WORDS = 8;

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
