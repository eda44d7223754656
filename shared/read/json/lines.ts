import { ByteList, decode } from "../byte-list.ts";
import { enforce } from "../limits.ts";
import type { TableReader } from "../table.ts";
import { RecordCollector } from "./records.ts";
import { BrokenJson, isLineEnd, JsonScanner } from "./scanner.ts";

const [FEED, RETURN] = [10, 13];

export const readLines: TableReader = async (file, { progress }) => {
  const scanner = new JsonScanner(true);
  const records = new RecordCollector(scanner.tokens);
  const waiting = new ByteList();
  let size = 0;
  for await (const chunk of file.chunks()) {
    waiting.add(chunk);
    size += chunk.length;
    // A return at the very end may be half of a line's end.
    const last = chunk.findLastIndex(
      (byte, at) => byte === FEED || (byte === RETURN && at < chunk.length - 1),
    );
    if (last >= 0) {
      const whole = waiting.length - chunk.length + last + 1;
      takeLines(waiting.bytes.subarray(0, whole), scanner, records);
      waiting.dropFirst(whole);
    }
    enforce("lineSize", waiting.length);
    const done = file.size && Math.min(1, size / file.size);
    records.builder.expect(done);
    await progress({ label: "Reading", done, rows: records.builder.rows });
  }
  takeLines(waiting.bytes.subarray(0, waiting.length), scanner, records);
  return records.build("jsonl");
};

function takeLines(bytes: Uint8Array, scanner: JsonScanner, records: RecordCollector): void {
  scanner.tokens.lookAt(bytes);
  for (let start = 0; start < bytes.length; scanner.line++) {
    const isRecord = takesLine(start, scanner, records);
    let end = isRecord ? scanner.at : start;
    while (end < bytes.length && !isLineEnd(bytes[end])) end++;
    if (!isRecord) {
      takeOddLine(decode(bytes, start, end), scanner, records);
      scanner.tokens.lookAt(bytes);
    }
    start = end + (bytes[end] === RETURN && bytes[end + 1] === FEED ? 2 : 1);
  }
  records.flush();
}

function takesLine(start: number, scanner: JsonScanner, records: RecordCollector): boolean {
  scanner.at = start;
  try {
    scanner.scan();
  } catch (error) {
    if (error instanceof BrokenJson) return false;
    throw error;
  }
  records.takeToken(0);
  return true;
}

/** Around a record may stand white space that JSON lacks, such as the byte order marks of files that were joined. */
function takeOddLine(line: string, scanner: JsonScanner, records: RecordCollector): void {
  const text = line.trim();
  if (text === "") {
    records.builder.skipped.add(scanner.line, "empty");
    return;
  }
  if (text !== line) scanner.tokens.lookAt(new TextEncoder().encode(text));
  if (text === line || !takesLine(0, scanner, records)) records.reject(scanner.line);
}
