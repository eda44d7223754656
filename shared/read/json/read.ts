import { UserError } from "../../basics/errors.ts";
import { formatNumber } from "../../basics/wording.ts";
import { gather, type InputFile } from "../input.ts";
import { wholeFile } from "../limits.ts";
import type { TableReader } from "../table.ts";
import { textLines } from "../text-lines.ts";
import { type Records, recordsIn, rowLists } from "./layouts.ts";
import { readLines } from "./lines.ts";
import { RecordCollector } from "./records.ts";
import { BrokenJson, JsonScanner } from "./scanner.ts";
import { ASIDE } from "./sniff.ts";
import { ARRAY, type JsonArray } from "./tokens.ts";

const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

export const readJson: TableReader = async (file, options) =>
  (await isJsonLines(file)) ? readLines(file, options) : readDocument(file, options);

/** A document's first line leaves it open, or is all there is. */
async function isJsonLines(file: InputFile): Promise<boolean> {
  // A list may be one vast line, which need not be read to know it.
  if ((await gather(file.chunks(), (length) => length > 0)).bytes[0] === "[".charCodeAt(0)) return false;
  let first: string | undefined;
  for await (const lines of textLines(file)) {
    for (const line of lines.map((text) => text.replace(ASIDE, "").trim()).filter(Boolean)) {
      if (first !== undefined) return first.endsWith("}") || line.startsWith("{");
      const staysOpen = /[[{]$|[^}],$/.test(line.slice(-2));
      if (line.startsWith("[") || staysOpen || opensListOfRecords(line)) return false;
      first = line;
    }
  }
  return false;
}

/** As in `{"rows": [{"id": 1},` with the other records on the lines below. */
function opensListOfRecords(line: string): boolean {
  const brackets = /\},?$/.test(line.slice(-2))
    ? line.replace(/\\./g, "").replace(/"[^"]*"|[^"[\]]+/g, "")
    : "";
  return brackets.split("[").length > brackets.split("]").length;
}

const readDocument: TableReader = async (file, { progress, settings }) => {
  await progress({ label: "Reading" });
  const scanner = new JsonScanner(false);
  const { tokens } = scanner;
  const bytes = await wholeFile(file, "jsonSize");
  tokens.lookAt(bytes.subarray(BYTE_ORDER_MARK.every((byte, at) => bytes[at] === byte) ? 3 : 0));
  const records = new RecordCollector(tokens);
  const lists: JsonArray[] = [];
  let laidOut: Records | undefined;
  try {
    // The records of a list are taken as they end, so that their tokens need not all be held.
    scanner.scan((item) => {
      if (tokens.kinds[item] === ARRAY) lists.push(tokens.tree(item) as JsonArray);
      else {
        records.takeToken(item);
        tokens.size = item;
      }
    });
    const document = tokens.tree(0);
    if (document.kind === "object") laidOut = recordsIn(document, settings);
    else if (records.builder.rows === 0 && lists.length > 0) laidOut = rowLists(lists, settings);
    for (const record of laidOut?.records ?? lists) records.take(record);
  } catch (error) {
    if (!(error instanceof BrokenJson)) throw error;
    throw new UserError(
      `Its JSON is broken on line ${formatNumber(error.line)}: ${error.message}. Mend it or export it again.`,
    );
  }
  if (records.builder.rows === 0) {
    throw new UserError(
      'It holds no records. A table in JSON is a list of objects, such as [{"id": 1}, {"id": 2}].',
    );
  }
  return records.build("json", laidOut?.isInDoubt);
};
