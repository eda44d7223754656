import { expect, test } from "vitest";
import { checkFile, only, times } from "../../support/check.ts";
import { day, seeded } from "../../support/deliveries.ts";
import { nameOf, pick } from "../../support/people.ts";
import { tableOf } from "../../support/rules.ts";

const cycle = (...values) => times(200, (at) => values[at % values.length]);
const CITIES = cycle("Boston", "Denver", "Seattle", "Portland");
const AMOUNTS = times(200, (at) => (20 + at * 0.37).toFixed(2));
const DAYS = times(200, day);
const CODES = times(200, (at) => `${["AB", "CD", "EF"][at % 3]}-${10 + (at % 89)}`);

const findingsIn = async (columns, values = true) =>
  (await checkFile(tableOf(columns), { plan: only({ values }) })).findings;

test.each([
  ["invalid", "twelve", AMOUNTS],
  ["invalid", " many", AMOUNTS],
  ["invalid", "2026-02-30", DAYS],
  ["placeholder", "N/A", CITIES],
  ["placeholder", "?", AMOUNTS],
  ["placeholder", "-999", AMOUNTS],
  ["placeholder", "1900-01-01", DAYS],
  ["missing", null, CITIES],
  ["format", "AB-1X", CODES],
  ["format", "AB-123", CODES],
  ["variant", "Bostn", CITIES, "Boston"],
  ["variant", "BOSTON", CITIES, "Boston"],
  ["whitespace", "Boston ", CITIES, "Boston"],
  ["whitespace", "Bos\u200Bton", CITIES, "Boston"],
  ["garbled", "CafÃ©", CITIES, "Café"],
  ["garbled", "Bost\uFFFDn", CITIES],
])("%s: %j is the one finding in its column", async (kind, odd, clean, suggestion) => {
  expect(await findingsIn({ v: [...clean, odd] })).toMatchObject([
    { kind, columns: ["v"], flagged: [201], ...(suggestion && { suggestions: [suggestion] }) },
  ]);
});

test.each([
  ["cities", CITIES],
  ["amounts", AMOUNTS],
  ["days", DAYS],
  ["codes", CODES],
  ["Namibia among countries", cycle("DE", "FR", "NA", "US", "KE")],
  ["a rare class", [...cycle("Class A", "Class B"), "Class C"]],
  ["a rare but real category", [...CITIES, "Austin"]],
  ["an optional column", cycle("gift", null, "urgent", null, null)],
  ["accents and apostrophes", [...cycle("São Paulo", "Zürich", "Ålesund"), "L'Aquila"]],
  [
    "codes of which some count in letters too",
    times(200, (at) => `ev${at % 7 ? 100_000 + at * 31 : (1.5e9 + at * 7919).toString(36)}`),
  ],
  ["lists in cells", times(200, (at) => `[${at}.5,${at % 20 ? "3.25" : "3"}${at % 50 ? "" : ",1"}]`)],
  ["999 among numbers that reach it", times(200, (at) => 900 + at)],
])("stays silent on %s", async (_, v) => {
  expect(await findingsIn({ v })).toEqual([]);
});

test("words are invalid even where there are too many for the column to get its type", async () => {
  const [finding] = await findingsIn({ v: [...AMOUNTS, ...times(30, () => "call us")] });
  expect(finding).toMatchObject({ kind: "invalid", rows: 30 });
});

test("a second way to write a date or a quantity is a fault of format", async () => {
  const found = await findingsIn({
    day: [...DAYS, "13 Mar 2026"],
    size: [...cycle("12 oz.", "16 oz.", "24 oz."), "12.0 ounce"],
  });
  expect(found.map(({ columns, flagged }) => [...columns, ...flagged]).sort()).toEqual([
    ["day", 201],
    ["size", 201],
  ]);
});

test.each([1, 2, 3])(
  "names in which swapped letters are natural are no variants, with seed %d",
  async (seed) => {
    const random = seeded(seed);
    const names = (syllables, kinds, skew = 1) => {
      const known = times(kinds, () => nameOf(syllables, random));
      return times(5000, () => pick(known, () => random() ** skew));
    };
    const [first, last] = [names(2, 300), names(3, 500)];
    const full = first.map((name, at) => `${name} ${last[at]}`);
    expect(await findingsIn({ first, last, full, rare: names(3, 50_000), skewed: names(2, 300, 3) })).toEqual(
      [],
    );
  },
);

test("gaps in the same rows of several columns are one finding", async () => {
  const found = await findingsIn({ a: [...CITIES, null], b: [...AMOUNTS, null], c: [...CODES, null] });
  expect(found).toMatchObject([{ kind: "missing", columns: ["a", "b", "c"], flagged: [201] }]);
});

test("so are several gaps in the same rows of two columns", async () => {
  const gaps = [null, null, null];
  const found = await findingsIn({
    id: times(203, (at) => at),
    a: [...CITIES, ...gaps],
    b: [...AMOUNTS, ...gaps],
  });
  expect(found).toMatchObject([{ kind: "missing", columns: ["a", "b"], flagged: [201, 202, 203] }]);
});

test("looks only at the columns that the plan names", async () => {
  const table = { a: ["Bostn", ...CITIES], b: [...CITIES, "Bostn"] };
  expect(await findingsIn(table, { columns: ["b"] })).toMatchObject([{ columns: ["b"] }]);
  await expect(findingsIn(table, { columns: ["c"] })).rejects.toThrow("values.columns");
});
