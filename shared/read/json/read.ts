import { UserError } from "../../basics/errors.ts";
import { formatNumber } from "../../basics/wording.ts";
import type { InputFile } from "../input.ts";
import { wholeFile } from "../limits.ts";
import type { TableReader } from "../table.ts";
import { textLines } from "../text-lines.ts";
import { type Records, recordsIn, rowLists } from "./layouts.ts";
import { BrokenJson, type JsonArray, parseJson } from "./parse.ts";
import { RecordCollector } from "./records.ts";
import { ASIDE } from "./sniff.ts";

export const readJson: TableReader = async (file, options) =>
  (await isJsonLines(file)) ? readLines(file, options) : readDocument(file, options);

/** A document's first line leaves it open, or is all there is. */
async function isJsonLines(file: InputFile): Promise<boolean> {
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
  const text = new TextDecoder().decode(await wholeFile(file, "jsonSize")).replace(ASIDE, "");
  const records = new RecordCollector();
  const lists: JsonArray[] = [];
  let laidOut: Records | undefined;
  try {
    const document = parseJson(text, 1, (item) =>
      item.kind === "array" ? lists.push(item) : records.take(item),
    );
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

const readLines: TableReader = async (file, { progress }) => {
  const records = new RecordCollector();
  let line = 0;
  for await (const lines of textLines(file)) {
    for (const text of lines.map((untrimmed) => untrimmed.trim())) {
      line++;
      try {
        if (text === "") records.builder.skipped.add(line, "empty");
        else records.take(parseJson(text.replace(/,$/, ""), line));
      } catch (error) {
        if (!(error instanceof BrokenJson)) throw error;
        records.reject(line);
      }
    }
    await progress({ label: "Reading", rows: records.builder.rows });
  }
  return records.build("jsonl");
};
