const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const SIGNED_NUMBER = /^[+-][\d.,]+(?:e[+-]?\d+)?%?$/i;
const CHUNK_LENGTH = 2 ** 18;
/** Where Excel splits at semicolons, what follows one in a bare field starts a cell, and may be a formula. */
const NEEDS_QUOTES = /[",;\t\r\n]|^$/;
const USUAL_DELIMITERS = [",", ";", "\t", "|"];

export type CsvRecord = readonly (string | number | null | undefined)[];

/** Puts an apostrophe before text that a spreadsheet would run as a formula. */
export const escapeFormula = (text: string): string =>
  FORMULA_START.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;

/** Empty text is quoted, which tells it from null. */
export const quoted = (text: string, special = NEEDS_QUOTES): string =>
  special.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

/** CSV in pieces, with the values exactly as they are. */
export function* csvChunks(records: Iterable<CsvRecord>, lineEnd = "\n", delimiter = ","): Generator<string> {
  const field = (text: string) => quoted(text, text.includes(delimiter) ? /^/ : undefined);
  let chunk = "";
  for (const record of records) {
    chunk +=
      record.map((value) => (typeof value === "string" ? field(value) : value)).join(delimiter) + lineEnd;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** CSV to be opened in a spreadsheet: marked as UTF-8, and without formulas. It keeps a usual delimiter of its source. */
export function csvForPeople(records: Iterable<CsvRecord>, sourceDelimiter?: string): Blob {
  const delimiter = USUAL_DELIMITERS.find((usual) => usual === sourceDelimiter);
  function* harmless() {
    for (const record of records)
      yield record.map((value) => (typeof value === "string" ? escapeFormula(value) : value));
  }
  const parts = Array.from(csvChunks(harmless(), "\r\n", delimiter), (chunk) => new Blob([chunk]));
  return new Blob(["\uFEFF", ...parts], { type: "text/csv" });
}
