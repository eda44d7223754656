import { nextHighByte } from "../basics/bytes.ts";
import { concatenate, type InputFile } from "./input.ts";
import type { ReadSettings } from "./settings.ts";

const CANDIDATES = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"];
const EVIDENCE_BYTES = 100_000;

/** A text file as UTF-8, whatever it was saved as. */
export async function asUtf8(
  file: InputFile,
  settings: ReadSettings,
): Promise<InputFile & { encoding: string }> {
  const { encoding } = new TextDecoder(settings.encoding ?? (await detectEncoding(file)));
  // UTF-8 stays as it is: only the distinct values of each column are ever decoded.
  if (encoding === "utf-8") return { ...file, encoding };
  return {
    ...file,
    encoding,
    async *chunks() {
      const [decoder, encoder] = [new TextDecoder(encoding), new TextEncoder()];
      for await (const chunk of file.chunks()) yield encoder.encode(decoder.decode(chunk, { stream: true }));
      yield encoder.encode(decoder.decode());
    },
  };
}

async function detectEncoding(file: InputFile): Promise<string> {
  const evidence = await tellingBytes(file);
  if (evidence.length === 0) return "utf-8";
  const { chardet } = await import("jschardet");
  const name = chardet.detect(evidence, { includeEncodings: CANDIDATES }).encoding?.toLowerCase() ?? "utf-8";
  // The library's names are Python's, and its “utf-16” leaves the byte order to the mark.
  return name === "utf-16" && evidence[0] === 0xfe ? "utf-16be" : name.replace(/-sig$|-(?=[lb]e$)/, "");
}

/** The library reads only so much, so it is shown what is not plain ASCII, wherever in the file that comes. */
async function tellingBytes(file: InputFile): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  let isFirst = true;
  for await (const chunk of file.chunks()) {
    // Only UTF-16 has NUL bytes, and there every byte counts.
    if (isFirst && chunk.subarray(0, 64).includes(0)) return chunk.slice();
    isFirst = false;
    for (let at = nextHighByte(chunk, 0); at < chunk.length; at = nextHighByte(chunk, at)) {
      const start = Math.max(0, at - 1);
      while (at < chunk.length && chunk[at] >= 0x80) at++;
      parts.push(chunk.slice(start, at + 1));
      length += at - start;
      if (length > EVIDENCE_BYTES && at < chunk.length) return concatenate(parts);
    }
  }
  return concatenate(parts);
}
