import { DictionaryBuilder } from "./dictionary-builder.ts";
import type { StringDictionary } from "./string-dictionary.ts";

/** Groups texts by what is left of them once each is masked, as when every digit becomes `0`. */
export function masked(
  texts: StringDictionary,
  mask: (text: string) => string,
): { texts: StringDictionary; ofCode: Int32Array } {
  const { bytes, offsets } = texts;
  const masks = byteMasks(mask);
  const dictionary = new DictionaryBuilder();
  const ofCode = new Int32Array(texts.size);
  let buffer = new Uint8Array(256);
  let view = new DataView(buffer.buffer);
  // Most texts come out like the one before, which then needs no looking up.
  let lastLength = -1;
  for (let code = 1; code < ofCode.length; code++) {
    const start = offsets[code];
    const length = offsets[code + 1] - start;
    if (length > buffer.length) {
      buffer = new Uint8Array(2 * length);
      view = new DataView(buffer.buffer);
    }
    let changes = length ^ lastLength;
    let highBits = 0;
    for (let at = 0; at < length; at++) {
      const maskedByte = masks[bytes[start + at]];
      changes |= maskedByte ^ buffer[at];
      highBits |= maskedByte;
      buffer[at] = maskedByte;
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
function byteMasks(mask: (text: string) => string): Uint8Array {
  const masks = new Uint8Array(256).fill(0x80);
  new TextEncoder().encodeInto(mask(ASCII), masks);
  return masks;
}
