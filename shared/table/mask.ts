import { viewOf } from "../basics/bytes.ts";
import { DictionaryBuilder } from "./dictionary-builder.ts";
import type { StringDictionary } from "./string-dictionary.ts";

const WORD = 4;
const HIGH_BITS = 0x80808080 | 0;
const [UNCHANGED, CHANGED, NOT_ASCII] = [0, 1, 2];
const ASCII = String.fromCharCode(...Array(0x80).keys());

/** Groups texts by what is left of them once each is masked, as when every digit becomes `0`. */
export function masked(
  texts: StringDictionary,
  mask: (text: string) => string,
): { texts: StringDictionary; ofCode: Int32Array } {
  const [source, masks] = [viewOf(texts.bytes), byteMasks(mask)];
  const dictionary = new DictionaryBuilder();
  const ofCode = new Int32Array(texts.size);
  const latest = new MaskedText();
  for (let code = 1; code < ofCode.length; code++) {
    const state = latest.read(source, texts, code, masks);
    // Most texts come out like the one before, which then needs no looking up.
    if (state === UNCHANGED) ofCode[code] = ofCode[code - 1];
    else if (state === CHANGED) ofCode[code] = dictionary.intern(latest.view, 0, latest.length);
    else ofCode[code] = dictionary.internText(mask(texts.at(code)));
  }
  return { texts: dictionary.texts(), ofCode };
}

/** One text after another, masked four bytes at a time. */
class MaskedText {
  #words = new Int32Array(64);
  view = viewOf(this.#words);
  length = -1;

  read(source: DataView, { bytes, offsets }: StringDictionary, code: number, masks: Uint8Array): number {
    const start = offsets[code];
    const length = offsets[code + 1] - start;
    if (length > WORD * this.#words.length) {
      this.#words = new Int32Array(length);
      this.view = viewOf(this.#words);
    }
    const words = this.#words;
    let changes = length ^ this.length;
    let highBits = 0;
    for (let at = 0; at < length; at += WORD) {
      const word =
        start + at + WORD <= bytes.length ? source.getInt32(start + at, true) : lastWord(bytes, start + at);
      const whole =
        masks[word & 0xff] |
        (masks[(word >> 8) & 0xff] << 8) |
        (masks[(word >> 16) & 0xff] << 16) |
        (masks[word >>> 24] << 24);
      // The last word reaches into the next text.
      const maskedWord = whole & (-1 >>> (32 - 8 * Math.min(WORD, length - at)));
      changes |= maskedWord ^ words[at >> 2];
      highBits |= maskedWord;
      words[at >> 2] = maskedWord;
    }
    this.length = length;
    return highBits & HIGH_BITS ? NOT_ASCII : changes === 0 ? UNCHANGED : CHANGED;
  }
}

const lastWord = (bytes: Uint8Array, from: number) =>
  bytes.subarray(from).reduceRight((word, byte) => (word << 8) | byte, 0);

/** A mask must turn each ASCII character into one other, whatever stands around it. Other bytes stand for themselves. */
function byteMasks(mask: (text: string) => string): Uint8Array {
  const masks = new Uint8Array(256).fill(0x80);
  new TextEncoder().encodeInto(mask(ASCII), masks);
  return masks;
}
