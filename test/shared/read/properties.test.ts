import fc from "fast-check";
import { gzipSync } from "fflate";
import { expect, test } from "vitest";
import { UserError } from "../../../shared/basics/errors.ts";
import { checkFile, csv, read, times } from "../../support/check.ts";
import { inChunks, workbook } from "../../support/formats.ts";

const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });
const textOf = (pieces, maxLength) => fc.string({ unit: fc.constantFrom(...pieces), maxLength });

const tables = fc.integer({ min: 1, max: 4 }).chain((width) =>
  fc.array(fc.array(textOf([...'ab1 ,;|\t"\n\r#é€😀'], 6), { minLength: width, maxLength: width }), {
    minLength: 1,
    maxLength: 8,
  }),
);
const dialects = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  quotesAll: fc.boolean(),
  endsLastLine: fc.boolean(),
  encoding: fc.constantFrom("utf8", "utf16le"),
});

test("a random table in a random dialect reads back cell for cell, however its bytes arrive", async () => {
  const readsBack = async (cells, { delimiter, lineEnd, quotesAll, endsLastLine, encoding }, sizes) => {
    const rows = cells.map((row, at) => [String(at + 1), ...row]);
    const names = rows[0].map((_, at) => `field${at}`);
    const field = (text) =>
      quotesAll || text.includes(delimiter) || /["\r\n]/.test(text)
        ? `"${text.replaceAll('"', '""')}"`
        : text;
    const text =
      [names, ...rows].map((row) => row.map(field).join(delimiter)).join(lineEnd) +
      (endsLastLine ? lineEnd : "");
    // Hosts send far more than 64 bytes at a time, so the first chunk always holds a mark whole.
    const table = await read(inChunks(Buffer.from(`\uFEFF${text}`, encoding), [64, ...sizes]));
    expect([table.names, table.rows]).toEqual([names, rows.map((row) => row.map((cell) => cell || null))]);
  };
  await fc.assert(fc.asyncProperty(tables, dialects, sizes, readsBack), { seed: 7, numRuns: 400 });
});

test("every line of any damaged text is header, data or listed as skipped", async () => {
  const damaged = textOf(
    [...'a1,,;\t"" #\n\n\r\0', "\r\n", "Total", "id,name\n", "1,Ann\n", "see the note", "sep=;"],
    40,
  );
  const accountsForAll = async (text, sizes) => {
    const table = await read(inChunks(Buffer.from(text), sizes), { read: { encoding: "utf-8" } }).catch(
      (error) => error,
    );
    if (table instanceof Error) return void expect(table).toBeInstanceOf(UserError);
    const breaksIn = (text) => text?.match(/\r\n?|\n/g)?.length ?? 0;
    const lineCount = breaksIn(text) + Number(!/[\r\n]$/.test(text));
    const skipped = table.skipped.map(({ line }) => line);
    const data = table.rows.flatMap((row, at) =>
      times(1 + breaksIn(row.join()), (next) => table.lines[at] + next),
    );
    // Names are trimmed, so the header's own line breaks cannot be counted from them.
    const { headerRow } = table.read;
    const afterHeader = Math.min(lineCount + 1, ...[...data, ...skipped].filter((line) => line > headerRow));
    const header = headerRow > 0 ? times(afterHeader - headerRow, (next) => headerRow + next) : [];
    expect([...header, ...data, ...skipped].sort((a, b) => a - b)).toEqual(times(lineCount, (at) => at + 1));
  };
  await fc.assert(fc.asyncProperty(damaged, sizes, accountsForAll), { seed: 7, numRuns: 1500 });
});

test("any damaged text is checked by every layer or refused with a reason", async () => {
  const damaged = textOf([...'a1-.,,"\n\n []{}:', "2026-03-01", "id,day\n", "N/A", "1e+308", "true"], 50);
  const endsWell = async (text) => {
    const result = await checkFile(text).catch((error) => error);
    if (result instanceof Error) expect(result).toBeInstanceOf(UserError);
    else expect(result.report.layers.filter(({ status }) => status === "error")).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(damaged, endsWell), { seed: 7, numRuns: 200 });
});

const NAMES = ["id", "city", "zip", "day", "price"];
const ROWS = times(60, (at) => [
  at === 30 ? 5 : at + 1,
  at === 7 ? null : ["Zürich", "São Paulo", "Oslo"][at % 3],
  ["08001", "01310", "00150"][at % 3],
  `2026-03-${String(1 + (at % 28)).padStart(2, "0")}`,
  at === 17 ? 98765.25 : 20.25 + (at % 11),
]);
const records = ROWS.map((row) => Object.fromEntries(NAMES.map((name, at) => [name, row[at]])));
const german = ([id, city, zip, day, price]) =>
  [id, city, zip, day.split("-").reverse().join("."), String(price).replace(".", ",")].join(";");

test.each([
  ["a German spreadsheet's CSV", Buffer.from([NAMES.join(";"), ...ROWS.map(german)].join("\r\n"), "latin1")],
  ["Unicode text", Buffer.from(`\uFEFF${csv(NAMES, ...ROWS).replaceAll(",", "\t")}`, "utf16le")],
  [
    "gzipped CSV with a title and notes",
    gzipSync(Buffer.from(csv("Orders", "", NAMES, ...ROWS, "", "Prices include tax"))),
  ],
  ["JSON", JSON.stringify(records, null, 2)],
  ["JSON Lines", records.map((record) => JSON.stringify(record)).join("\n")],
  ...["xlsx", "xls", "ods"].map((bookType) => [
    `.${bookType}`,
    workbook({ Data: [NAMES, ...ROWS] }, { bookType }),
  ]),
])("a table saved as %s has the same profile and findings as in plain CSV", async (_, content) => {
  const essence = ({ report, findings }) => ({
    columns: report.columns.map(({ name, type, nulls, invalid, distinct, min, max, mean }) => [
      name,
      type,
      nulls,
      invalid,
      distinct,
      min,
      max,
      mean,
    ]),
    findings: findings.map(({ id, flagged, points }) => ({ id, flagged, points })),
  });
  const plain = essence(await checkFile(csv(NAMES, ...ROWS)));
  expect(plain.findings).not.toEqual([]);
  expect(essence(await checkFile(content))).toEqual(plain);
});
