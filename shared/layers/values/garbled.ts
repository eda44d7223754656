import { nextHighByte } from "../../basics/bytes.ts";
import { likely, type Suggestion, safe } from "../../findings/detection.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import type { StringDictionary } from "../../table/string-dictionary.ts";
import { type Detector, faultsAmong } from "./fault.ts";

const ALL_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const charactersOf = (encoding: string) => new TextDecoder(encoding).decode(ALL_BYTES, { stream: true });
const WINDOWS_1252 = charactersOf("windows-1252");

const bytesBehind = (...pages: string[]) =>
  new Map(
    pages.flatMap((characters) => Array.from(characters, (character, byte) => [character, byte] as const)),
  );

/** The code pages that UTF-8 is taken for: how its common letters and signs then start, and the byte behind each character. */
const MISTAKEN_PAGES = [
  {
    telltale: /[ÂÃÄÅÎÏÐÑØÙ×âãäåæçèéïð][\u0080-¿ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]/,
    byteOf: bytesBehind(WINDOWS_1252, String.fromCharCode(...ALL_BYTES)),
  },
  {
    telltale: /‚Ä|¬\P{ASCII}|[a-zA-Z]√\P{ASCII}|√\P{ASCII}[a-zA-Z]/u,
    byteOf: bytesBehind(charactersOf("macintosh")),
  },
];
/** Among sound words, only the surest signs count. */
const MISTAKEN_WORD = /(?<![^ ])(?=[^ ]*(?:[a-z]Ã|â€))[^ ]+/g;
const STILL_GARBLED = /\p{Ll}[À-Þ]|â[^\p{ASCII}\p{sc=Latin}»]/u;
/**
 * What is left of quotes, dashes, `£` and a hard space after both mistakes in turn, what a database puts for a letter
 * that it lacks, and Central European letters, Japanese katakana and a Mac's apostrophe as the Western code page shows them.
 */
const PAST_MENDING = /‰Û|å[£Ê]|\p{L}¿\p{L}|\p{L}[³¹¾±¶¼]\p{Ll}{2}|\p{Ll}{3}[³¹]\p{Ll}|ƒ.ƒ.ƒ|\p{L}Õ[sS]\b/u;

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
        const meant = withoutMisread(text);
        return CONTROL.test(meant) ? { excerpt: wordWith(CONTROL, text) } : { suggestion: likely(meant) };
      },
    );
    const misdecoded = faultsAmong(column, codesBeyondAscii(texts), (text) => {
      const meant = ungarbled(text);
      if (meant !== text) return { suggestion: repairOf(meant) };
      return PAST_MENDING.test(text) && { excerpt: wordWith(PAST_MENDING, text) };
    });
    return new Map([...controlled, ...misdecoded]);
  },
};

export function codesBeyondAscii({ bytes, offsets }: StringDictionary): number[] {
  const codes: number[] = [];
  for (
    let at = nextHighByte(bytes, 0), code = 1;
    at < bytes.length;
    at = nextHighByte(bytes, offsets[code + 1])
  ) {
    while (offsets[code + 1] <= at) code++;
    codes.push(code);
  }
  return codes;
}

const withoutMisread = (text: string) =>
  text.replace(MISREAD, (control) => WINDOWS_1252[control.charCodeAt(0)]);

/** What a text was before it was last misread may have been garbled already. */
function repairOf(meant: string): Suggestion | undefined {
  const plain = withoutMisread(meant);
  if (CONTROL.test(plain) || STILL_GARBLED.test(plain)) return undefined;
  // A word in capitals may truly end in `Ã`, before a hard space.
  return plain === meant && !/\p{Lu}{2}à/u.test(meant) ? safe(meant) : likely(plain);
}

const wordWith = (sign: RegExp, text: string) =>
  [text.split(" ").find((word) => sign.test(word)) ?? text] as const;

/** A text may have been misread several times, or put together from sound and misread parts. */
export function ungarbled(text: string): string {
  const once = mend(text);
  return once === undefined ? text.replace(MISTAKEN_WORD, (word) => mend(word) ?? word) : ungarbled(once);
}

/** The text that was meant, if this one is UTF-8 that was read in a code page. */
function mend(text: string): string | undefined {
  const page = MISTAKEN_PAGES.find(({ telltale }) => telltale.test(text));
  if (!page) return undefined;
  const meant = new TextDecoder().decode(
    Uint8Array.from(text, (character) => page.byteOf.get(character) ?? 0xff),
  );
  return meant.includes("\uFFFD") ? undefined : meant;
}
