import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { checkFile, only, read, times } from "../../support/check.ts";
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
  ["a zero-padded number with a section for text", formatted(501, "00000;@"), "00501"],
  ["digits kept as text", "007", "007"],
])("reads %s", async (_, cell, text) => expect(await cellRead(cell)).toBe(text));

test("reads dates that count from 1904", async () => {
  const edit = (book) => Object.assign(book, { Workbook: { WBProps: { date1904: true } } });
  expect(await cellRead(formatted(46082 - 1462, "yyyy-mm-dd"), { edit })).toBe("2026-03-01");
});

test("reads hidden rows, and gives a cell that is merged down to each of its rows", async () => {
  const edit = ({ Sheets }) =>
    Object.assign(Sheets.Data, {
      A3: undefined,
      "!rows": [{}, { hidden: true }],
      "!merges": [{ s: { r: 1, c: 0 }, e: { r: 2, c: 0 } }],
    });
  expect((await read(workbook({ Data: STOCK }, { edit }))).rows).toEqual([
    ["nut", "3"],
    ["nut", "4"],
  ]);
});

/** The workbook with its XML reworded, as other writers would have it. */
const reworded = (bytes, from, to) =>
  zipSync(
    Object.fromEntries(
      Object.entries(unzipSync(bytes)).map(([name, part]) => [
        name,
        strToU8(strFromU8(part).replace(from, to)),
      ]),
    ),
  );

describe("what other writers store", () => {
  test.each(["<f>1+2</f>", "<f>1+2</f><v></v>", '<f t="shared" si="0"/><v />'])(
    "reports %s as never calculated",
    async (formula) => {
      const { finding } = await checkFile(reworded(workbook({ Data: STOCK }), "<v>3</v>", formula), {
        plan: only(),
      });
      expect(finding("uncalculated", "stock").message).toMatch(/^1 formula/);
    },
  );

  test("takes an empty text for a formula's result", async () => {
    const bytes = reworded(workbook({ Data: STOCK }), "><v>3</v>", ' t="str"><f>""</f><v></v>');
    expect((await checkFile(bytes, { plan: only() })).kinds).toEqual([]);
  });

  test.each(["xlsx", "ods"])("reads references past U+FFFF in .%s", async (bookType) => {
    const { rows } = await read(
      reworded(workbook({ Data: STOCK }, { bookType }), ">nut<", ">&#128297;&#x1F95C;<"),
    );
    expect(rows[0][0]).toBe("🔩🥜");
  });

  test("reads a built-in East Asian date format", async () => {
    const bytes = workbook({ Data: [...STOCK, ["pin", formatted(46082, "m/d/yy")]] });
    expect((await read(reworded(bytes, 'numFmtId="14"', 'numFmtId="58"'))).rows[2][1]).toBe("2026-03-01");
  });

  test.each([
    ['office:value-type="float" office:value="2.5"', "2.5"],
    ['office:value-type="date" office:date-value="1789-07-14"', "1789-07-14"],
    ['office:value-type="date" office:date-value="1899-12-31T06:00:00"', "1899-12-31T06:00:00"],
  ])("reads a cell of .ods that has only %s", async (attributes, text) => {
    const cell = /<table:table-cell[^>]*office:value="4".*?<\/table:table-cell>/s;
    const bytes = reworded(
      workbook({ Data: STOCK }, { bookType: "ods" }),
      cell,
      `<table:table-cell ${attributes}/>`,
    );
    expect((await read(bytes)).rows[1][1]).toBe(text);
  });

  test("passes over a hidden sheet of .ods", async () => {
    const style =
      '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>';
    const styled = reworded(
      workbook({ Old: STOCK, Data: STOCK }, { bookType: "ods" }),
      "</office:automatic-styles>",
      `${style}$&`,
    );
    const bytes = reworded(
      styled,
      /<table:table table:name="Old"[^>]*>/,
      '<table:table table:name="Old" table:style-name="off">',
    );
    expect((await read(bytes)).read.sheet).toBe("Data");
  });
});

describe("the sheet that is read", () => {
  const figures = [
    ["day", "price", "volume"],
    ...times(40, (at) => [`2026-03-${10 + (at % 9)}`, at + 0.5, 900 - at]),
  ];
  const words = (rows) => [
    ["name", "town"],
    ...times(rows, (at) => [["Ann", "Bo", "Cy"][at % 3], ["Oslo", "Rome"][at % 2]]),
  ];
  const chosen = async (First, Second) => (await read(workbook({ First, Second }))).read.sheet;

  test.each([
    [
      "a number and a date",
      [
        ["Report", "Prices"],
        ["Author", "Ann"],
        ["Version", 3],
        ["Issued", "2026-03-01"],
      ],
    ],
    [
      "only numbers",
      [
        ["Year", 2026],
        ["Version", 3],
        ["Rows", 40],
      ],
    ],
    [
      "labels with colons",
      [
        ["Title:", "Prices"],
        ["Year:", 2026],
        ["Pages:", 2],
      ],
    ],
    [
      "the names of sheets",
      [
        ["Sheet", "Rows", "About"],
        ["Second", 40, "Prices"],
      ],
    ],
  ])("is not a cover with %s", async (_, cover) => {
    expect([await chosen(cover, figures), await chosen(cover, words(12))]).toEqual(["Second", "Second"]);
  });

  test("is not a list of another's columns", async () => {
    const names = times(25, (at) => `item_${String.fromCharCode(97 + at)}`);
    const guide = [["variable", "meaning"], ...names.map((name) => [name, "An answer"])];
    expect(await chosen(guide, [names, ...times(5, (row) => names.map((_, at) => (row * at) % 5))])).toBe(
      "Second",
    );
  });

  test.each([
    ["a table of words", words(25)],
    ["a small table of figures", STOCK],
    ["a small table under a title", [["Stock list"], ...STOCK]],
  ])("is %s, though a longer one follows", async (_, first) => {
    expect(await chosen(first, [...figures, ...figures.slice(1), ...figures.slice(1)])).toBe("First");
  });
});

describe("markup", () => {
  test("keeps the text of an HTML table's cells", async () => {
    const table = await read(`<HTML><style>td { color: red }</style><TABLE><TR><TH>code<TH>part<TH>note
      <TR><TD>007<TD>1/2<TD>caf&eacute; &amp; <b>th&#233;</b> &#x1F600;
      <TR><TD>1E5<TD>=1+1<TD>one<BR>two
         words<!-- unseen --><TR><TD>008<TD>&nbsp;<TD>TRUE</TABLE>`);
    expect(table).toMatchObject({
      read: { format: "html" },
      names: ["code", "part", "note"],
      rows: [
        ["007", "1/2", "café & thé 😀"],
        ["1E5", "=1+1", "one\ntwo words"],
        ["008", null, "TRUE"],
      ],
    });
  });

  test("places cells that span rows and columns", async () => {
    const { rows } = await read(`<table><tr><th>shop</th><th>item</th><th>sold</th></tr>
      <tr><td rowspan=2>North</td><td>nut</td><td>3</td></tr><tr><td>bolt</td><td>8</td></tr>
      <tr><td colspan="2">South</td><td>5</td></tr></table>`);
    expect(rows).toEqual([
      ["North", "nut", "3"],
      ["North", "bolt", "8"],
      ["South", null, "5"],
    ]);
  });

  test("reads a page's largest table, also from within another", async () => {
    const data = "<table><tr><td>id<td>name<tr><td>1<td>Ann<tr><td>2<td>Bo</table>";
    const table = await read(`<body><table><tr><td>Logo<td>Menu<tr><td>Links<td>${data}</table>`);
    expect([table.read.sheet, table.names]).toEqual(["Table 2", ["id", "name"]]);
  });

  test("reads XML Spreadsheet 2003 in its own encoding, and refuses half of it", async () => {
    const xml = strFromU8(workbook({ Data: STOCK }, { bookType: "xlml" })).replace("nut", "écrou");
    for (const bytes of [Buffer.from(xml), Buffer.from(`\uFEFF${xml}`, "utf16le")])
      expect((await read(bytes)).rows[0]).toEqual(["écrou", "3"]);
    await expect(read(xml.slice(0, -60))).rejects.toThrow(/cut short/);
  });
});
