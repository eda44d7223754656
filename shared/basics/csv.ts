const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const SIGNED_NUMBER = /^[+-][\d.,]+(?:e[+-]?\d+)?%?$/i;
const CHUNK_LENGTH = 2 ** 18;
const NEEDS_QUOTES = /[",\r\n]|^$/;

export type CsvRecord = readonly (string | number | null | undefined)[];

/** Puts an apostrophe before text that a spreadsheet would run as a formula. */
export const escapeFormula = (text: string): string =>
  FORMULA_START.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;

/** Empty text is quoted, which tells it from null. */
export const quoted = (text: string, special = NEEDS_QUOTES): string =>
  special.test(text) ? `"${text.replaceAll('"', '""')}"` : text;

/** CSV in pieces, with the values exactly as they are. */
export function* csvChunks(records: Iterable<CsvRecord>, lineEnd = "\n"): Generator<string> {
  let chunk = "";
  for (const record of records) {
    chunk += record.map((value) => (typeof value === "string" ? quoted(value) : value)).join() + lineEnd;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** CSV to be opened in a spreadsheet: marked as UTF-8, and without formulas. */
export function csvForPeople(records: Iterable<CsvRecord>): Blob {
  function* harmless() {
    for (const record of records)
      yield record.map((value) => (typeof value === "string" ? escapeFormula(value) : value));
  }
  const parts = Array.from(csvChunks(harmless(), "\r\n"), (chunk) => new Blob([chunk]));
  return new Blob(["\uFEFF", ...parts], { type: "text/csv" });
}
