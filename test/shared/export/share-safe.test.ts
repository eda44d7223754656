import { utils, write } from "@e965/xlsx";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { summaryOf } from "../../../cli/summary.ts";
import { flaggedCellsCsv } from "../../../shared/export/cells.ts";
import { narrowed } from "../../../shared/export/exporter.ts";
import { EXPORTERS } from "../../../shared/export/index.ts";
import { safeShape } from "../../../shared/export/safe-names.ts";
import { History } from "../../../shared/history/history.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { checkFile, csv, times } from "../../support/check.ts";

/** Every generated value holds one of these, and nothing of Assay's own does. */
const SECRET = /zqj|73917|♞/i;

async function sharedTexts(checked: Awaited<ReturnType<typeof checkFile>>): Promise<string> {
  const exported = { report: checked.report, cells: checked, hidesValues: true };
  const { report } = narrowed(exported);
  const texts = [...summaryOf(report, true), ...flaggedCellsCsv({ ...exported, report })];
  for (const { extension, write } of EXPORTERS) {
    const bytes = new Uint8Array(await (await write(exported)).arrayBuffer());
    const parts = extension === "xlsx" ? Object.values(unzipSync(bytes)) : [bytes];
    texts.push(...parts.map((part) => strFromU8(part)));
  }
  return texts.join("\n");
}

const word = (at: number) => [...String(at)].map((digit) => "abcdefghik"[Number(digit)]).join("");
const KINDS: Record<string, (at: number) => string> = {
  person: (at) => `Zqj${word(at)} Zqj${word(at * 7)}`,
  quoted: (at) => `Zqj “${word(at)}” zqj${"o".repeat(50)}`,
  email: (at) => `zqj${word(at)}@example.org`,
  category: (at) => `zqj${word(at % 3)}`,
  code: (at) => `ZQJ-${1000 + at}`,
  amount: (at) => `${73_917_000 + at * 3}.25`,
  rating: (at) => "♞".repeat(1 + (at % 3)),
};
const ODDITIES = [" zqj odd ", "zqj♞1", "7391700000000", null];

const tables = fc.record({
  kinds: fc.array(fc.constantFrom(...Object.keys(KINDS)), { minLength: 1, maxLength: 4 }),
  rows: fc.integer({ min: 3, max: 80 }),
  hasHeader: fc.boolean(),
  hasNotes: fc.boolean(),
  faults: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...ODDITIES)), { maxLength: 4 }),
});

test("no value of a table, with or without a header, reaches a share-safe output", async () => {
  const property = fc.asyncProperty(fc.array(tables, { minLength: 2, maxLength: 2 }), async (deliveries) => {
    const history = new History(new Transaction());
    for (const [day, { kinds, rows, hasHeader, hasNotes, faults }] of deliveries.entries()) {
      const records = times(rows, (at): (string | null)[] => kinds.map((kind) => KINDS[kind](at + day)));
      for (const [row, column, odd] of faults) records[row % rows][column % kinds.length] = odd;
      const header = hasHeader ? [kinds.map((kind, at) => `${kind}_${word(at)}`)] : [];
      const notes = hasNotes ? ["", "Sent by Zqj"] : [];
      const data = csv(...header, ...records, records[1], ...notes);
      const checked = await checkFile(data, { history, date: `2026-03-0${day + 1}` });
      expect((await sharedTexts(checked)).split("\n").filter((line) => SECRET.test(line))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 11, numRuns: 30 });
}, 60_000);

test("a workbook's other sheets are counted but not named", async () => {
  const book = utils.book_new();
  for (const name of ["All", "Zqj Ltd"])
    utils.book_append_sheet(
      book,
      utils.aoa_to_sheet([
        ["id", "size"],
        [1, 2],
        [2, 3],
      ]),
      name,
    );
  const shared = await sharedTexts(await checkFile(write(book, { type: "buffer", bookType: "xlsx" })));
  expect(shared).toMatch("sheet_2");
  expect(shared).not.toMatch(SECRET);
});

test("a shape keeps its punctuation, but no symbol that could be the value", () => {
  expect(["+## (###) ##-##", "x+", "--", "x ♀"].map(safeShape)).toEqual([
    "+## (###) ##-##",
    "x?",
    "?",
    "x ?",
  ]);
});

test("a key of JSON that is an address is a value, even if every record has it", async () => {
  const records = JSON.stringify(times(20, (id) => ({ id, "zqj@example.com": id % 3 })));
  expect(await sharedTexts(await checkFile(records))).not.toMatch(SECRET);
});

test.each([
  [
    "the first line of a bank's file",
    csv(
      "HDR,Zqj Smith,ACC73917,GBP",
      ...times(20, (at) => ["DTL", `2026-03-${10 + at}`, at + 0.5, 900.5 - at]),
    ),
  ],
  [
    "accounts as keys",
    times(20, (at) => JSON.stringify({ day: at, of: { DE7391700: at, "73917-1": at } })).join("\n"),
  ],
])("%s reach no share-safe output as names", async (_, data) => {
  expect((await sharedTexts(await checkFile(data))).split("\n").filter((line) => SECRET.test(line))).toEqual(
    [],
  );
});
