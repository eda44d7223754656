import { expect, test } from "vitest";
import { read } from "../../support/check.ts";
import { workbook } from "../../support/formats.ts";

const STOCK = [
  ["item", "stock"],
  ["nut", 3],
  ["bolt", 4],
];
const formatted = (v, z) => ({ t: "n", v, z });
const cellRead = async (cell, options) =>
  (
    await read(
      workbook(
        {
          Data: [
            ["name", "value"],
            ["x", cell],
          ],
        },
        options,
      ),
      { read: { headerRow: 1 } },
    )
  ).rows[0][1];

test.each(["xlsx", "xls", "ods"])(
  "reads a table under a title from .%s, with the sheet's row numbers",
  async (bookType) => {
    const table = await read(workbook({ Data: [["Stock list"], [], ...STOCK, ["Total", 7]] }, { bookType }));
    expect(table).toMatchObject({
      read: { format: bookType, headerRow: 3 },
      rows: [
        ["nut", "3"],
        ["bolt", "4"],
      ],
      lines: [4, 5],
    });
    expect(table.skipped.map(({ line }) => line)).toEqual([1, 2, 6]);
  },
);

const book = workbook(
  {
    Cover: [["Read me first"], ["The figures are on the next sheet."]],
    Old: [
      ["a", "b"],
      [1, 2],
    ],
    Data: STOCK,
  },
  { edit: (book) => Object.assign(book, { Workbook: { Sheets: [{}, { Hidden: 1 }, {}] } }) },
);

test("reads the first visible sheet with a table, and lists them all", async () => {
  expect((await read(book)).read).toMatchObject({ sheet: "Data", sheets: ["Cover", "Old", "Data"] });
});

test("reads the sheet that is asked for, and lists the sheets when it is unknown", async () => {
  expect((await read(book, { read: { sheet: "Old" } })).names).toEqual(["a", "b"]);
  await expect(read(book, { read: { sheet: "New" } })).rejects.toThrow(/Cover.*Old.*Data/);
});

test.each([
  ["a formula", { t: "n", v: 6, f: "2*3" }, "6"],
  ["an error", { t: "e", v: 0x2a }, "#N/A"],
  ["a boolean", true, "true"],
  ["a date", formatted(46082, "dd/mm/yyyy"), "2026-03-01"],
  ["a date and time", formatted(46082 + 9.5 / 24, "yyyy-mm-dd hh:mm"), "2026-03-01T09:30:00"],
  ["a time", formatted(9.5 / 24, "h:mm"), "09:30:00"],
  ["float noise", 0.1 + 0.2, "0.3"],
  ["a rounded number", formatted(1234.567, "#,##0"), "1234.567"],
  ["a percentage", formatted(0.12, "0%"), "0.12"],
  ["a zero-padded number", formatted(501, "00000"), "00501"],
  ["digits kept as text", "007", "007"],
])("reads %s", async (_, cell, text) => expect(await cellRead(cell)).toBe(text));

test("reads dates that count from 1904", async () => {
  const edit = (book) => Object.assign(book, { Workbook: { WBProps: { date1904: true } } });
  expect(await cellRead(formatted(46082 - 1462, "yyyy-mm-dd"), { edit })).toBe("2026-03-01");
});

test("reads hidden rows, and a merged cell in its first place only", async () => {
  const edit = ({ Sheets }) =>
    Object.assign(Sheets.Data, {
      A3: undefined,
      "!rows": [{}, { hidden: true }],
      "!merges": [{ s: { r: 1, c: 0 }, e: { r: 2, c: 0 } }],
    });
  expect((await read(workbook({ Data: STOCK }, { edit }))).rows).toEqual([
    ["nut", "3"],
    [null, "4"],
  ]);
});
