import { describe, expect, test } from "vitest";
import { times } from "../../support/check.ts";
import { cycle, findingsOfLayer } from "../../support/columns.ts";

// Tables that were put together from two sources. The second may have any share of the rows.

const { inColumn, inTable } = findingsOfLayer("values");
const SHARES = [4, 20, 38];
const fault = (words, rows, suggestions) => [
  {
    standing: "fault",
    headline: expect.stringContaining(words),
    flagged: times(rows, (at) => 41 + at),
    suggestions,
  },
];

describe("dates in both orders", () => {
  const dayFirst = (rows) => times(rows, (at) => `${13 + (at % 15)}/0${1 + (at % 9)}/2025`);
  const monthFirst = (rows) => times(rows, (at) => `0${1 + (at % 9)}/${13 + (at % 15)}/2025`);

  test.each(SHARES)("are a fault where %i follow 40", async (rows) => {
    expect(await inColumn([...dayFirst(40), ...monthFirst(rows)])).toMatchObject(
      fault("in the other order", rows, dayFirst(rows)),
    );
  });

  test("are not mended in part, where other dates could be in either", async () => {
    expect(await inColumn([...dayFirst(40), ...monthFirst(4), "03/04/2025"])).toMatchObject(
      fault(
        "in the other order",
        4,
        times(4, () => undefined),
      ),
    );
  });

  test("are not inferred from one slip", async () => {
    expect(await inColumn([...dayFirst(40), ...monthFirst(1)])).toMatchObject(
      fault("is not a date", 1, [undefined]),
    );
  });
});

describe("both decimal marks", () => {
  const amounts = (rows, group, mark) =>
    times(rows, (at) => `${1 + (at % 9)}${group}${100 + 7 * at}${mark}${10 + at}`);

  test.each(SHARES)("are a fault where %i follow 40", async (rows) => {
    expect(await inColumn([...amounts(40, ",", "."), ...amounts(rows, ".", ",")])).toMatchObject(
      fault("the other decimal mark", rows, amounts(rows, ",", ".")),
    );
  });
});

describe("two codings", () => {
  test.each([
    [
      ["yes", "no"],
      ["Y", "N"],
    ],
    [
      ["yes", "no"],
      ["TRUE", "FALSE"],
    ],
    [
      ["1", "0"],
      ["ja", "nein"],
    ],
    [
      ["Male", "Female"],
      ["M", "F"],
    ],
    [
      ["M", "F"],
      ["male", "female"],
    ],
  ])("are a fault where %j goes on as %j", async (usual, other) => {
    for (const rows of SHARES)
      expect(await inColumn([...cycle(40, ...usual), ...cycle(rows, ...other)])).toMatchObject(
        fault("coded in another way", rows, cycle(rows, ...usual)),
      );
  });

  test.each([
    [["T", "F", "N"]],
    [["yes", "no", "partly", "0"]],
    [["A", "B", "C", "Absent", "Banned"]],
    [["S", "M", "Small", "Medium", "Massive"]],
  ])("are not seen in %j", async (values) => {
    expect(await inColumn(cycle(60, ...values))).toEqual([]);
  });

  test("in case alone are housekeeping, at any share", async () => {
    const cells = [...cycle(40, "shipped", "returned"), ...cycle(38, "SHIPPED", "RETURNED")];
    expect(await inColumn(cells)).toMatchObject([
      { standing: "housekeeping", suggestions: cycle(38, "shipped", "returned") },
    ]);
  });
});

describe("signs", () => {
  const amounts = (rows, write) => times(rows, (at) => write(20 + at));

  test.each(SHARES)(
    "percentages are not stripped of their sign where %i follow 40 fractions",
    async (rows) => {
      const cells = [...amounts(40, (value) => value / 100), ...amounts(rows, (value) => `${value}%`)];
      expect(await inColumn(cells)).toMatchObject(
        fault(
          "another unit",
          rows,
          times(rows, () => undefined),
        ),
      );
    },
  );

  test("a second currency is a fault if it is rare, and else a note", async () => {
    const standings = async (rows, other) =>
      (await inColumn([...amounts(40, (value) => `${value}.50 EUR`), ...amounts(rows, other)])).map(
        ({ standing }) => standing,
      );
    expect(await standings(3, (value) => `${value}.50 USD`)).toEqual(["fault"]);
    expect(await standings(20, (value) => `$${value}.50`)).toEqual(["note"]);
    expect(await standings(3, (value) => `€${value}.50`)).toEqual([]);
  });
});

describe("shifted rows", () => {
  const HEADER = "customer,product,quantity,total,status,day";
  const order = (at) => [
    `C${100 + at}`,
    ["Lamp", "Desk"][at % 2],
    1 + (at % 9),
    `${10 + at}.50`,
    ["sent", "open"][at % 2],
    `2025-03-${10 + (at % 19)}`,
  ];

  test.each(SHARES)("have one finding where %i follow 40", async (rows) => {
    for (const shift of [
      (cells) => [...cells.slice(1), null],
      (cells) => [cells[0], "Ltd", ...cells.slice(1, -1)],
    ])
      expect(
        await inTable(HEADER, [...times(40, order), ...times(rows, (at) => shift(order(at)))]),
      ).toMatchObject([{ kind: "damaged", flagged: times(rows, (at) => 41 + at) }]);
  });

  test("are not rows with two bad values that no neighbour could hold", async () => {
    const found = await inTable(HEADER, [
      ...times(40, order),
      ["C900", "12345678", 3, "to be agreed", null, null],
    ]);
    expect(found.map(({ kind }) => kind)).toContain("invalid");
  });
});

test("an id that the table begins with may not be missing from many rows", async () => {
  const rows = times(100, (at) => [at < 70 ? `INV-${1000 + at}` : null, at % 7]);
  expect(await inTable("invoice,items", rows)).toMatchObject([
    { kind: "missing", flagged: times(30, (at) => 71 + at) },
  ]);
  expect(
    await inTable(
      "items,voucher",
      rows.map((row) => row.toReversed()),
    ),
  ).toEqual([]);
});

test("a place at latitude 0 and longitude 0 is nowhere, and one on the equator is somewhere", async () => {
  const places = times(60, (at) => [`${at % 9}.${1234 + 71 * at}`, `3${at % 7}.${4321 + 53 * at}`]);
  const [first] = await inTable("latitude,longitude", [...places, ...times(20, () => [0, 0])]);
  expect(first).toMatchObject({ kind: "placeholder", standing: "fault" });
  expect(await inTable("latitude,longitude", [...places, [0, "32.5811"]])).toEqual([]);
});
