import { ByteList, decode } from "../byte-list.ts";
import type { Collector } from "../collect.ts";
import { collect, measuredChunks, workersFor } from "../collect.ts";
import { enforce } from "../limits.ts";
import type { TableReader } from "../table.ts";
import { ZEROED } from "../table.ts";
import { RecordCollector } from "./records.ts";
import { BrokenJson, isLineEnd, JsonScanner } from "./scanner.ts";

const [FEED, RETURN] = [10, 13];

export const readLines: TableReader = async (file, { progress, workers }) => {
  const lines = new LineCollector();
  await collect(lines, measuredChunks(file), workersFor(file, workers), progress);
  return lines.records.build("jsonl");
};

class LineCollector implements Collector {
  readonly #scanner = new JsonScanner(true);
  readonly #waiting = new ByteList();
  readonly records = new RecordCollector(this.#scanner.tokens);
  readonly builder = this.records.builder;
  readonly costPerByte = [3.5];

  feed(chunk: Uint8Array): void {
    this.#waiting.add(chunk);
    // A return at the very end may be half of a line's end.
    const last = chunk.findLastIndex(
      (byte, at) => byte === FEED || (byte === RETURN && at < chunk.length - 1),
    );
    if (last >= 0) this.#take(this.#waiting.length - chunk.length + last + 1);
    enforce("lineSize", this.#waiting.length);
  }

  end(): void {
    if (this.#waiting.length > 0) this.builder.flaws.openLine = this.#scanner.line;
    this.#take(this.#waiting.length);
    this.records.refuseIfSparse();
  }

  #take(length: number): void {
    takeLines(this.#waiting.bytes.subarray(0, length), this.#scanner, this.records);
    this.#waiting.dropFirst(length);
  }
}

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
  if (text.includes(ZEROED)) records.builder.flaws.zeroedLine ??= scanner.line;
  if (text !== line) scanner.tokens.lookAt(new TextEncoder().encode(text));
  if (text === line || !takesLine(0, scanner, records)) records.reject(scanner.line);
}
