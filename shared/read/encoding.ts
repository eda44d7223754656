import { nextHighByte } from "../basics/bytes.ts";
import { groupBy } from "../basics/lists.ts";
import { ByteList } from "./byte-list.ts";
import type { InputFile } from "./input.ts";
import type { ReadSettings } from "./settings.ts";

const ENCODINGS = [
  "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be",
  "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 iso8859-2 koi8-r cp866 cp874",
  "cp932 cp949 gb18030 big5hkscs euc_jis_2004",
].flatMap((names) => names.split(" "));
/** Where the library's name, which is Python's, is not the web's. */
const LABELS: Partial<Record<string, string>> = {
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  cp874: "windows-874",
  cp932: "shift_jis",
  cp949: "euc-kr",
};
const WESTERN = "windows-1252";
/** A few accents fit many code pages, and most such files are Western. The library gives about 0.02 to noise. */
const HEAD_START = { times: 2, plus: 0.02 };
/** An encoding is in doubt unless it fits this many times better than the next. */
const CLEAR_LEAD = 2.25;
const EVIDENCE_BYTES = 100_000;
/** How far back a line is taken, from its first byte that is not ASCII. */
const LEAD_IN_BYTES = 200;
const LF = 0x0a;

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
  const evidence = await tellingLines(file);
  if (evidence.length === 0) return { encoding: "utf-8" };
  const { chardet } = await import("jschardet");
  const fits = chardet
    .detectAll(evidence, { includeEncodings: ENCODINGS, ignoreThreshold: true })
    .map(({ encoding, confidence }) => ({ name: encoding?.toLowerCase() ?? WESTERN, confidence }))
    .map(({ name, confidence }) => ({ encoding: LABELS[name] ?? name, confidence }));
  const [{ encoding }] = fits;
  // The library's “utf-16” leaves the byte order to the mark.
  if (encoding === "utf-16" && evidence[0] === 0xfe) return { encoding: "utf-16be" };
  if (encoding.startsWith("utf")) return { encoding };
  return isPartlyUtf8(evidence) ? { encoding: WESTERN } : likeliest(fits, evidence);
}

/** No code page is right for such a file. In the Western one its UTF-8 is recognised as garbled. */
function isPartlyUtf8(evidence: Uint8Array): boolean {
  const letters = new TextDecoder().decode(evidence).replace(/\p{ASCII}/gu, "");
  return letters.replaceAll("\uFFFD", "").length > letters.length / 2;
}

/** Code pages that give the same letters count as one. */
function likeliest(fits: readonly { encoding: string; confidence: number }[], evidence: Uint8Array): Guess {
  // Unless it streams, Node 20 decodes windows-1252 as Latin-1.
  const decoded = (encoding: string) => new TextDecoder(encoding).decode(evidence, { stream: true });
  const readings = groupBy(fits, ({ encoding }) => decoded(encoding));
  const western = readings.get(decoded(WESTERN))?.[0].confidence ?? 0;
  readings.set(decoded(WESTERN), [
    { encoding: WESTERN, confidence: HEAD_START.times * western + HEAD_START.plus },
  ]);
  const [best, next] = Array.from(readings.values(), ([first]) => first).sort(
    (a, b) => b.confidence - a.confidence,
  );
  return {
    encoding: best.encoding,
    other: next && CLEAR_LEAD * next.confidence > best.confidence ? next.encoding : undefined,
  };
}

/** The library reads only so much, so it is shown the lines that are not plain ASCII, wherever in the file they come. */
async function tellingLines(file: InputFile): Promise<Uint8Array> {
  const lines = new ByteList();
  let isFirst = true;
  for await (const chunk of file.chunks()) {
    // Only UTF-16 has NUL bytes, and there every byte counts.
    if (isFirst && chunk.subarray(0, 64).includes(0)) return chunk.slice();
    isFirst = false;
    const isAmidLine = lines.length > 0 && lines.bytes[lines.length - 1] !== LF;
    for (let at = isAmidLine ? 0 : nextHighByte(chunk, 0); at < chunk.length; at = nextHighByte(chunk, at)) {
      const from = Math.max(0, at - LEAD_IN_BYTES);
      const start = from + chunk.subarray(from, at).lastIndexOf(LF) + 1;
      at = chunk.indexOf(LF, at) + 1 || chunk.length;
      lines.add(chunk, start, at);
      if (lines.length > EVIDENCE_BYTES) return lines.bytes.subarray(0, EVIDENCE_BYTES);
    }
  }
  return lines.bytes.subarray(0, lines.length);
}
