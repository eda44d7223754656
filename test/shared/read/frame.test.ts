import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { silent } from "../../../shared/basics/progress.ts";
import { readTable } from "../../../shared/read/read.ts";
import { checkFile, csv, fileOf, only, parquetDecoder, read, times } from "../../support/check.ts";

const HEADER = "shop,item,sold,amount";
const NORTH = ["North,nut,12,310.25", "North,bolt,7,122.50", "North,pin,31,87.10"];
const SOUTH = ["South,nut,5,140.00", "South,screw,18,266.75", "South,washer,9,45.30"];
const SALES = [HEADER, ...NORTH, ...SOUTH];

const reasons = async (lines, settings = {}) =>
  Object.fromEntries(
    (await read(csv(...lines), { read: settings })).skipped.map(({ line, reason }) => [line, reason]),
  );
const sourceCheck = (lines, settings = {}) => checkFile(csv(...lines), { plan: only({ read: settings }) });

describe("totals", () => {
  test.each(["Razem,,82,971.90", ",,82,971.90", "合計,,,971.90", "All shops,,6,971.90"])(
    "skips %s by its arithmetic",
    async (total) => {
      expect(await reasons([...SALES, total])).toEqual({ 8: "row of totals" });
    },
  );

  test("skips subtotals and their grand total", async () => {
    const lines = [HEADER, ...NORTH, "North,,50,519.85", ...SOUTH, "South,,32,452.05", ",,82,971.90"];
    expect(Object.keys(await reasons(lines))).toEqual(["5", "9", "10"]);
  });

  test("skips an average below the total", async () => {
    expect(Object.keys(await reasons([...SALES, "Yhteensä,,82,971.90", "Keskiarvo,,13.7,161.98"]))).toEqual([
      "8",
      "9",
    ]);
  });

  test("keeps and reports one that does not add up, in any language", async () => {
    const { report, finding } = await sourceCheck([...SALES, "Razem,,82,981.90"]);
    expect([report.source.rows, finding("total").flagged]).toEqual([7, [7]]);
  });

  test("keeps records with names of their own, however many of their small numbers add up", async () => {
    let seed = 1;
    function below(limit) {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % limit;
    }
    const count = () => (below(3) ? (below(9) ? 0 : 1 + below(3)) : null);
    const venues = times(300, (at) => [
      ...[
        `Hall ${at}`,
        `www.hall${at}.example`,
        `${at} Mill Lane`,
        `Warden ${at}`,
        below(3) ? "Music" : null,
      ],
      ...[100 + below(50) ** 2, 1900 + below(100), ...times(8, count), below(6) ? 0 : "None"],
    ]);
    const { kinds, report } = await sourceCheck([times(16, (at) => `field ${at}`), ...venues]);
    expect([kinds, report.source.rows]).toEqual([[], 300]);
  });

  test("keeps a record that looks like a subtotal, where the total counts it in", async () => {
    const hours = [4, 4, 8, ...times(30, (at) => 3 + ((at * at) % 5)), 7];
    const total = hours.reduce((sum, worked) => sum + worked);
    const lines = hours.map((worked, at) => `Clerk ${at},${worked},${20 * worked}.00`);
    expect(await reasons(["name,hours,pay", ...lines, `Total,${total},${20 * total}.00`])).toEqual({
      36: "row of totals",
    });
  });

  test("finds none among a survey's coded answers", async () => {
    const answers = times(600, (row) =>
      times(120, (at) => (at === row % 120 && row > 20 ? "other" : 1 + ((row * at * 31 + row * row) % 7))),
    );
    const { kinds, report } = await sourceCheck([times(120, (at) => `q${at}`), ...answers]);
    expect([kinds, report.source.rows]).toEqual([[], 600]);
  });

  test.each([
    ["small numbers that add up by chance", ["name,pets", "Ann,1", "Bo,2", "Cy,3"]],
    [
      "a series that doubles",
      ["name,size", ...[100, 100, 200, 400, 800, 1600, 3200, 6400].map((size, at) => `n${at},${size}`)],
    ],
    [
      "a sum that records follow",
      [
        "day,payee,paid",
        ...["Cafe,20", "Taxi,30", "Books,50"].map((rest) => `2026-03-01,${rest}.00`),
        ",Hotel,100.00",
        "2026-03-05,Train,45.00",
      ],
    ],
    [
      "a sum of two rows in two columns that records follow",
      [
        "item,count,paid",
        "Pens,1,10.00",
        "Paper,2,20.00",
        "Stapler,3,30.00",
        "Folders,5,12.50",
        "Toner,1,80.00",
      ],
    ],
    ["a title that begins with the word", ["film,stars", "Heat,2", "Alien,5", "Total Recall,4"]],
  ])("keeps %s", async (_, lines) => expect(await reasons(lines)).toEqual({}));
});

describe("other lines", () => {
  test("skips a repeated header and rulers", async () => {
    expect(await reasons([HEADER, "----,----,----,----", ...NORTH, HEADER, ...SOUTH])).toEqual({
      2: "ruled line",
      6: "repeated header",
    });
  });

  test("skips the fence of a copied block", async () => {
    expect(Object.keys(await reasons(["```csv", ...SALES, "```"]))).toEqual(["1", "9"]);
  });

  test("skips a closing note, and gives its text", async () => {
    const { skipped } = await read(csv(...SALES, "", "Figures are provisional"));
    expect(skipped[1]).toMatchObject({ reason: "note below the table", text: "Figures are provisional" });
  });

  test("skips a footer right under the last record, but not what is left of a record", async () => {
    expect(await reasons([...SALES, "Exported on 24 February at noon"])).toEqual({
      8: "note below the table",
    });
    expect(await reasons([...SALES, "Sou"])).toEqual({});
  });

  test("skips a long footer with quoted empty lines and a date", async () => {
    const footer = [
      '"Table information:"',
      '"Prices are weighted by region"',
      '""',
      '"13 March 2026 10:45"',
      '"Source: the office"',
    ];
    expect((await read(csv(...SALES, ...NORTH, ...SOUTH, ...footer))).rows).toHaveLength(12);
  });

  test.each(["West,,,", "West,nut,many,unknown", ",,,12.50"])(
    "keeps the last row %s, even after a gap",
    async (row) => {
      expect(await reasons([...SALES, "", row])).toEqual({ 8: "empty line" });
    },
  );

  test("reports a second table", async () => {
    const { finding } = await sourceCheck([
      ...SALES,
      "",
      "clerk,shop,hours,wage",
      "Ann,North,38,21.50",
      "Bo,South,20,19.00",
    ]);
    expect(finding("secondTable").message).toContain("line 9");
  });

  test("reports records above the header", async () => {
    const { kinds } = await sourceCheck(["West,nut,3,70.25", "West,pin,4,19.00", "", ...SALES]);
    expect(kinds.some((kind) => kind === "leftOut" || kind === "secondTable")).toBe(true);
  });

  test("follows the user on what is data and what is not", async () => {
    const lines = [...SALES, "Razem,,82,971.90"];
    const [{ label }] = (await read(csv(...lines))).skipped;
    expect(await reasons(lines, { dataLines: [label] })).toEqual({});
    expect(await reasons(SALES, { skipLines: ["North | pin"] })).toEqual({ 4: "marked as no data" });
  });

  test("skips nothing in a strict reading, where a short row is fatal", async () => {
    const { report, finding } = await sourceCheck([...SALES, "Total,,82,971.90", "", "See over"], {
      strict: true,
    });
    expect([report.source.rows, report.source.skipped, finding("fieldCount").isFatal]).toEqual([9, [], true]);
  });
});

describe("rows under the header", () => {
  const CAPTION = "describes the columns";
  const logged = (...captions) => [
    "site,date,heat,pressure",
    ...captions,
    ...times(30, (at) => `${["North", "South"][at % 2]},2026-01-${10 + (at % 20)},${at % 7}.5,${990 + at}`),
  ];

  test.each([
    [[",,°C,hPa"]],
    [["-,[yyyy-mm-dd],[K],[Pa]"]],
    [[",TS,Deg C,mbar", ",,Avg,Smp"]],
    [["Where are you?,Start Date,How warm is it?,And the pressure?", "{q0},{start},{q1},{q2}"]],
  ])("%j are no records, and a note says so", async (captions) => {
    const { report, findings } = await sourceCheck(logged(...captions));
    expect(report.source.skipped.map(({ reason }) => reason)).toEqual(captions.map(() => CAPTION));
    expect(report.columns.map(({ type }) => type)).toEqual(["text", "date", "decimal", "integer"]);
    expect(findings).toMatchObject([{ kind: "leftOut", standing: "note" }]);
  });

  test.each([
    "North,soon,warm,low",
    "West,soon,warm,low",
    ",2026-01-09,warm,low",
    ",,error,error",
    ",,n/a,?",
  ])("%s could be a record, and stays", async (line) => {
    expect(await reasons(logged(line))).toEqual({});
  });

  test("stay when the user calls them data", async () => {
    expect(await reasons(logged(",,°C,hPa"), { dataLines: ["°C | hPa"] })).toEqual({});
  });
});

describe("names", () => {
  test("joins two rows where the lower one repeats", async () => {
    const { names } = await read(
      csv(",Plan,,Actual,", "shop,units,value,units,value", "North,1,2.5,3,4.5", "South,5,6.5,7,8.5"),
    );
    expect(names).toEqual(["shop", "Plan units", "Plan value", "Actual units", "Actual value"]);
  });

  test("joins two rows where the upper one writes each name again", async () => {
    const records = ["North,1,2.5,3,4.5", "South,5,6.5,7,8.5", "East,2,1.5,4,3.5"];
    const { names } = await read(csv(",Plan,Plan,Actual,Actual", ",units,value,units,value", ...records));
    expect(names.slice(1)).toEqual(["Plan units", "Plan value", "Actual units", "Actual value"]);
  });

  test("joins a survey's questions with the answers that its records repeat", async () => {
    const answers = ["Tea", "Milk", "Juice", "Water", "Beer", "Wine", "Cider"];
    const records = [1, 2, 3, 4, 5, 6].map((id) => [
      id,
      ...answers.map((answer, at) => (at === id ? "" : answer)),
    ]);
    const { names, rows } = await read(
      csv("Respondent,What do you drink?,,,,,,", ["", ...answers], ...records),
    );
    expect([names[0], names[2], rows.length]).toEqual(["Respondent", "What do you drink? Milk", 6]);
  });

  test("finds the header of a cross table under its filter", async () => {
    const records = times(12, (at) => [
      `Town ${at}`,
      ...times(9, (column) => (column === at % 9 ? at + 1 : null)),
      at + 1,
    ]);
    const header = "Row Labels,1,2,3,4,5,Awaiting,Poor,Pass,Safe,Grand Total";
    expect((await read(csv("recent,TRUE", "", header, ...records))).read.headerRow).toBe(3);
  });

  test("prefers the row that calls the dates dates", async () => {
    const days = [10, 11, 12, 13, 14, 15].map((day) => `2026-03-${day},4.5`);
    expect((await read(csv("Back,Barley prices", "Series,BQ", "Date,Price", ...days))).names).toEqual([
      "Date",
      "Price",
    ]);
  });

  test("takes them from the plan", async () => {
    expect((await read(csv(...NORTH), { read: { names: ["a", "b"] } })).names).toEqual([
      "a",
      "b",
      "column_3",
      "column_4",
    ]);
  });

  test("finds no header in text whose first row is written like the rest", async () => {
    const table = await read(csv("ann@example.org,Oslo", "bo@example.org,Rome", "cy@example.org,Oslo"));
    expect([table.read.headerRow, table.rows.length]).toEqual([0, 3]);
  });

  test("says so where a dirty first record passes for the header", async () => {
    const text = csv("unknown,see note,Oslo", "3,2026-03-01,Oslo", "4,2026-03-02,Rome", "5,2026-03-03,Oslo");
    expect((await checkFile(text, { plan: only() })).finding("leftOut").message).toMatch(/^Line 1 .* record/);
    const settled = await checkFile(text, { plan: only({ read: { headerRow: 1 } }) });
    expect(settled.findings).toEqual([]);
  });

  test("doubts names that could be a record, and no others", async () => {
    expect((await read(csv("Ann,Oslo", "Bo,Rome", "Cy,Bern"))).read.namesInDoubt).toEqual(["Ann", "Oslo"]);
    expect((await read(csv(...SALES))).read.namesInDoubt).toBeUndefined();
  });
});

const VALUES = {
  name: fc.constantFrom("Ann Lee", "Bo Yin", "Cy Young", "Di Marco", "Ed van Dam", "Flo"),
  town: fc.constantFrom("Oslo", "Rome", "Bern", "New York"),
  code: fc.integer({ min: 100, max: 999 }).map((digits) => `A-${digits}`),
  pets: fc.nat(5).map(String),
  price: fc.nat(99_999).map((cents) => (cents / 100).toFixed(2)),
  day: fc.integer({ min: 10, max: 28 }).map((day) => `2026-03-${day}`),
};
const dirt = fc.constantFrom("", "", "", "N/A", "unknown", "see note", "?");

const tables = fc.shuffledSubarray(Object.keys(VALUES), { minLength: 2 }).chain((names) => {
  const clean = fc.tuple(...names.map((name) => VALUES[name]));
  // A record keeps at least one true value: without any, nothing tells it from a note.
  const dirty = fc
    .tuple(clean, fc.nat(names.length - 1), fc.tuple(...names.map(() => fc.option(dirt, { freq: 4 }))))
    .map(([cells, kept, faults]) => cells.map((cell, at) => (at === kept ? cell : (faults[at] ?? cell))));
  const edge = fc.array(dirty, { maxLength: 2 });
  return fc.record({
    header: fc.option(fc.constant(names), { freq: 2 }),
    records: fc
      .tuple(edge, fc.array(clean, { minLength: 4, maxLength: 14 }), edge)
      .map((parts) => parts.flat()),
    gapFromEnd: fc.option(fc.integer({ min: 1, max: 3 }), { freq: 2 }),
  });
});

test("no record is skipped without a finding", async () => {
  const keepsAll = async ({ header, records, gapFromEnd }) => {
    const lines = [...(header ? [header] : []), ...records];
    const text = csv(...(gapFromEnd ? lines.toSpliced(-gapFromEnd, 0, "") : lines));
    const table = await readTable(fileOf(text), { parquetDecoder, progress: silent, settings: {} });
    // A first record that is taken for the header is not skipped: it shows as the columns' names.
    const asNames = header ? 0 : Number(table.read.headerRow > 0);
    const reported = table.flaws.leftOut.length;
    expect(table.rows + asNames + reported, text).toBeGreaterThanOrEqual(records.length);
  };
  await fc.assert(fc.asyncProperty(tables, keepsAll), { seed: 7, numRuns: 1000 });
});

test.each([5, 80])(
  "%i records that all say “total” and have a constant figure are all kept",
  async (rows) => {
    const records = times(rows, (at) => [
      3 + ((17 * at) % 101),
      `Route ${at}`,
      12 + (at % 3),
      "Network total",
      1,
    ]);
    expect((await read(csv("id,name,class,rollup,rollup_id", ...records))).rows).toHaveLength(rows);
  },
);
