import { nextHighByte } from "../../basics/bytes.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import type { FaultKind, Faults } from "./fault.ts";

const ALL_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);
/** The byte behind each character of Windows-1252, and of Latin-1 where they differ. */
const BYTE_OF = new Map(
  [
    new TextDecoder("windows-1252").decode(ALL_BYTES, { stream: true }),
    String.fromCharCode(...ALL_BYTES),
  ].flatMap((characters) => Array.from(characters, (character, byte) => [character, byte] as const)),
);
/** How the common letters and signs of UTF-8 start when it is taken for Windows-1252. */
const TELLTALE = /[ÂÃÄÅÎÏÐÑØÙ×âãäåæçèéïð][\u0080-¿ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]/;

export const garbled: FaultKind = {
  kind: "garbled",
  phrase: () => ["has garbled characters", "have garbled characters"],
  find({ column: { texts, outlines } }) {
    const faults: Faults = new Map();
    for (const code of codesByOutline(outlines, (outline) => outline.includes("\uFFFD")))
      faults.set(code, undefined);
    if (nextHighByte(texts.bytes, 0) === texts.bytes.length) return faults;
    for (let code = 1; code < texts.size; code++) {
      const mended = mend(texts.at(code));
      if (mended) faults.set(code, mend(mended) ?? mended);
    }
    return faults;
  },
};

/** The text that was meant, if this one is UTF-8 that was read as Windows-1252. */
function mend(text: string): string | undefined {
  if (!TELLTALE.test(text)) return undefined;
  const bytes = Array.from(text, (character) => BYTE_OF.get(character) ?? 0xff);
  const meant = new TextDecoder().decode(Uint8Array.from(bytes));
  return meant.includes("\uFFFD") ? undefined : meant;
}
