import { stringify } from "csv-stringify/browser/esm/sync";

const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const SIGNED_NUMBER = /^[+-][\d.,]+(?:e[+-]?\d+)?%?$/i;
const RECORDS_PER_CHUNK = 5000;

export type Record = readonly (string | number | null | undefined)[];

/** The text as a spreadsheet will show it, and never run it as a formula. */
export const inert = (text: string): string =>
  FORMULA_START.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;

/** CSV in pieces, with the values exactly as they are. */
export function* csvChunks(records: Iterable<Record>, lineEnd = "\n"): Generator<string> {
  const chunk: Record[] = [];
  const flush = () => stringify(chunk.splice(0), { record_delimiter: lineEnd, quoted_match: /[\r\n]/ });
  for (const record of records) if (chunk.push(record) === RECORDS_PER_CHUNK) yield flush();
  yield flush();
}

/** CSV to be opened in a spreadsheet: marked as UTF-8, and without formulas. */
export function csvForPeople(records: Iterable<Record>): Blob {
  function* harmless() {
    for (const record of records)
      yield record.map((value) => (typeof value === "string" ? inert(value) : value));
  }
  const parts = Array.from(csvChunks(harmless(), "\r\n"), (chunk) => new Blob([chunk]));
  return new Blob(["\uFEFF", ...parts], { type: "text/csv" });
}
