import { nextHighByte } from "../basics/bytes.ts";
import { concatenate, type InputFile } from "./input.ts";
import type { ReadSettings } from "./settings.ts";

const USUAL = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];
const CODE_PAGES = "cp1250 cp1252 cp1254 cp1257 iso8859-2 cp932 cp949 gb18030 big5hkscs euc_jis_2004".split(
  " ",
);
/** Their words have no ASCII letters, so they are tried only where other bytes come in runs. */
const OTHER_ALPHABETS = "cp1251 cp1253 cp1255 cp1256 koi8-r cp866 cp874".split(" ");
/** Fewer different bytes than this, as from `£` or `à` alone, are too few to tell a language. */
const MIN_LETTERS = 3;
/** Where the library's name is not the web's. */
const LABELS: Partial<Record<string, string>> = { cp874: "windows-874", cp932: "shift_jis", cp949: "euc-kr" };
const WESTERN = "windows-1252";
/** A few accents fit many code pages, so another must fit this many times better than the Western one. */
const [TO_WIN, TO_RAISE_DOUBT] = [2.5, 1.5];
/** The library's confidence is about 0.02 for noise, and over 0.1 for a few words of one script. */
const [MIN_CONFIDENCE, SURE_CONFIDENCE] = [0.02, 0.1];
const EVIDENCE_BYTES = 100_000;
const LONGEST_WORD = 20;
const [SPACE, NOTHING] = [Uint8Array.of(0x20), new Uint8Array(0)];

const isHigh = (byte: number) => byte >= 0x80;
const isWesternSign = (byte: number) => byte < 0xc0;
const isInWord = (byte: number) => byte >= 0x40;

interface Guess {
  encoding: string;
  /** An encoding that fits about as well, and gives other letters. */
  other?: string;
}

/** A text file as UTF-8, whatever it was saved as. */
export async function asUtf8(file: InputFile, settings: ReadSettings): Promise<InputFile & Guess> {
  const { encoding: label, other } = settings.encoding
    ? { encoding: settings.encoding }
    : await detectEncoding(file);
  const { encoding } = new TextDecoder(label);
  // UTF-8 stays as it is: only the distinct values of each column are ever decoded.
  if (encoding === "utf-8") return { ...file, encoding };
  return {
    ...file,
    encoding,
    other,
    async *chunks() {
      const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
      for await (const chunk of file.chunks()) yield encoder.encode(decoder.decode(chunk, { stream: true }));
      yield encoder.encode(decoder.decode());
    },
  };
}

async function detectEncoding(file: InputFile): Promise<Guess> {
  const evidence = await tellingBytes(file);
  if (evidence.length === 0) return { encoding: "utf-8" };
  const { chardet } = await import("jschardet");
  const name = chardet.detect(evidence, { includeEncodings: USUAL }).encoding?.toLowerCase() ?? WESTERN;
  // The library's names are Python's, and its “utf-16” leaves the byte order to the mark.
  if (name === "utf-16" && evidence[0] === 0xfe) return { encoding: "utf-16be" };
  if (name.startsWith("utf")) return { encoding: name.replace(/-sig$|-(?=[lb]e$)/, "") };
  if (isPartlyUtf8(evidence)) return { encoding: WESTERN };
  const high = evidence.filter(isHigh);
  const isScant = new Set(high).size < MIN_LETTERS || high.every(isWesternSign);
  const inRuns = evidence.filter((byte, at) => isHigh(byte) && isHigh(evidence[at + 1]));
  const includeEncodings =
    !isScant && inRuns.length >= high.length / 2 && !wasGarbled(evidence)
      ? [...CODE_PAGES, ...OTHER_ALPHABETS]
      : CODE_PAGES;
  const pages = chardet.detectAll(evidence, { includeEncodings, ignoreThreshold: true });
  return likeliestPage(
    pages.flatMap(({ encoding, confidence }) =>
      encoding ? { encoding: LABELS[encoding.toLowerCase()] ?? encoding.toLowerCase(), confidence } : [],
    ),
    evidence,
    isScant,
  );
}

/** No code page is right for such a file. In the Western one its UTF-8 is recognised as garbled. */
function isPartlyUtf8(evidence: Uint8Array): boolean {
  const letters = new TextDecoder().decode(evidence).replace(/\p{ASCII}/gu, "");
  return letters.replaceAll("\uFFFD", "").length > letters.length / 2;
}

/** `‰Û` is what is left of dashes and quotes that a Mac has garbled, and the library takes it for Arabic. */
const wasGarbled = (evidence: Uint8Array) =>
  new TextDecoder(WESTERN).decode(evidence, { stream: true }).includes("‰Û");

function likeliestPage(
  pages: { encoding: string; confidence: number }[],
  evidence: Uint8Array,
  isScant: boolean,
): Guess {
  // Unless it streams, Node 20 decodes windows-1252 as Latin-1.
  const decoded = (encoding: string) => new TextDecoder(encoding).decode(evidence, { stream: true });
  const best = pages.find(({ encoding }) => decoded(encoding) !== decoded(WESTERN));
  const western = pages.find(({ encoding }) => decoded(encoding) === decoded(WESTERN));
  const lead = (best?.confidence ?? 0) / (western?.confidence ?? 0);
  if (!best || lead < 1) return { encoding: WESTERN };
  if (isScant || lead < TO_WIN || best.confidence < MIN_CONFIDENCE)
    return { encoding: WESTERN, other: !isScant || lead >= TO_RAISE_DOUBT ? best.encoding : undefined };
  const rival = pages.find(({ encoding }) => decoded(encoding) !== decoded(best.encoding));
  const isSure = best.confidence >= SURE_CONFIDENCE || best.confidence >= TO_WIN * (rival?.confidence ?? 0);
  return { encoding: best.encoding, other: isSure ? undefined : rival?.encoding };
}

/** The library reads only so much, so it is shown the words that are not plain ASCII, wherever in the file they come. */
async function tellingBytes(file: InputFile): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  let isFirst = true;
  for await (const chunk of file.chunks()) {
    // Only UTF-16 has NUL bytes, and there every byte counts.
    if (isFirst && chunk.subarray(0, 64).includes(0)) return chunk.slice();
    isFirst = false;
    for (let at = nextHighByte(chunk, 0); at < chunk.length; at = nextHighByte(chunk, at)) {
      let start = at;
      while (start > 0 && at - start < LONGEST_WORD && isInWord(chunk[start - 1])) start--;
      while (at < chunk.length && isInWord(chunk[at]) && at - start < EVIDENCE_BYTES) at++;
      parts.push(chunk.slice(start, at), at < chunk.length ? SPACE : NOTHING);
      length += at - start;
      if (length > EVIDENCE_BYTES && at < chunk.length) return concatenate(parts);
    }
  }
  return concatenate(parts);
}
