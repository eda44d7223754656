import { nextHighByte } from "../../basics/bytes.ts";
import { likely, safe } from "../../findings/detection.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import { codesWhere } from "../../table/column.ts";
import { type Detector, faultsAmong } from "./fault.ts";

const ALL_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const WINDOWS_1252 = new TextDecoder("windows-1252").decode(ALL_BYTES, { stream: true });
/** The byte behind each character of Windows-1252, and of Latin-1 where they differ. */
const BYTE_OF = new Map(
  [WINDOWS_1252, String.fromCharCode(...ALL_BYTES)].flatMap((characters) =>
    Array.from(characters, (character, byte) => [character, byte] as const),
  ),
);
/** How the common letters and signs of UTF-8 start when it is taken for Windows-1252. */
const TELLTALE = /[ÂÃÄÅÎÏÐÑØÙ×âãäåæçèéïð][\u0080-¿ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]/;

/** What Windows-1252 has as letters and signs is a control character when it is taken for Latin-1. */
const MISREAD = /[\u0080-\u009F]/g;
const CONTROL = /(?![\t\n\r])\p{Cc}|\uFFFD/u;

export const garbled: Detector = {
  kind: "garbled",
  importance: "medium",
  phrase: () => ["has garbled characters", "have garbled characters"],
  find({ column }) {
    const { texts, outlines } = column;
    const controlled = faultsAmong(
      column,
      codesByOutline(outlines, (outline) => CONTROL.test(outline)),
      (text) => {
        const meant = text.replace(MISREAD, (control) => WINDOWS_1252[control.charCodeAt(0)]);
        return { suggestion: CONTROL.test(meant) ? undefined : likely(meant) };
      },
    );
    if (nextHighByte(texts.bytes, 0) === texts.bytes.length) return controlled;
    const misdecoded = faultsAmong(
      column,
      codesWhere(column),
      (text) => ungarbled(text) !== text && { suggestion: safe(ungarbled(text)) },
    );
    return new Map([...controlled, ...misdecoded]);
  },
};

/** A text may have been misread twice. */
export function ungarbled(text: string): string {
  const once = mend(text);
  return once === undefined ? text : (mend(once) ?? once);
}

/** The text that was meant, if this one is UTF-8 that was read as Windows-1252. */
function mend(text: string): string | undefined {
  if (!TELLTALE.test(text)) return undefined;
  const bytes = Array.from(text, (character) => BYTE_OF.get(character) ?? 0xff);
  const meant = new TextDecoder().decode(Uint8Array.from(bytes));
  return meant.includes("\uFFFD") ? undefined : meant;
}
