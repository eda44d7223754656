import { describe, expect, test } from "vitest";
import { checkFile, csv, ENGINES, only, times } from "../../support/check.ts";

const checkValues = (values, plan = {}, engine = undefined) =>
  checkFile(csv("key,value", ...values.map((value) => ["k", value])), {
    engine,
    plan: only({ ...plan, read: { headerRow: 1, ...plan.read } }),
  });
const profileOf = async (...given) => (await checkValues(...given)).report.columns[1];

test.each([
  ["integer", ["1", " 2 ", "(3)"]],
  ["decimal", ["1", "2.5"]],
  ["decimal", ["$1,200.50", "$3"]],
  ["boolean", ["YES", "no", "True"]],
  ["date", ["2026-03-01", "2 March 2026"]],
  ["time", ["9:30", "9:30 PM"]],
  ["timestamp", ["2026-03-01", "2026-03-01 09:30"]],
  ["text", ["1", "2", "007"]],
  ["text", ["1", "12345678901234567890"]],
  ["text", ["1E5", "2E3"]],
  ["text", ["10.1.2", "10.1.3"]],
  ["text", ["1.1", "1.2", "1.10", "2.1"]],
  ["text", ["3.9", "3.10", "3.11"]],
  ["decimal", ["1.1", "1.10", "1.05"]],
  ["decimal", ["1.9", "1.10", "2.75"]],
  ["text", ["+4791234567", "+47 987 654 321", "91234567"]],
  ["integer", ["+4791234567", "-1200"]],
  ["text", ["1,2", "1,10", "2,3", "2", "3"]],
  ["decimal", ["1,5", "2,5", "3,5", "2", "5"]],
  ["decimal", ["1,2", "3,1", "2,3", "2", "3"]],
  ["text", ["T", "F"]],
  ["text", ["NA", "-"]],
  ["text", [null, null]],
])("gives the type %s to %j", async (type, values) => {
  expect(await profileOf(values)).toMatchObject({ type, invalid: 0 });
});

test("gives a type to 90% of values but not to fewer, and counts the rest as invalid", async () => {
  expect(await profileOf([...times(9, String), "ten"])).toMatchObject({ type: "integer", invalid: 1 });
  expect(await profileOf([...times(8, String), "ten"])).toMatchObject({ type: "text", invalid: 0 });
});

test("counts placeholders as invalid unless the plan makes them null", async () => {
  const values = ["1", "-999", "N/A", "null"];
  expect(await profileOf(values)).toMatchObject({ type: "integer", invalid: 2, nulls: 0, min: -999 });
  expect(await profileOf(values, { read: { nulls: ["N/A"] } })).toMatchObject({ invalid: 1, nulls: 1 });
});

test("takes a type from the plan, which may name the column loosely", async () => {
  expect(await profileOf(["1", "1.5", "x"], { columns: { " VALUE": { type: "integer" } } })).toMatchObject({
    type: "integer",
    invalid: 2,
  });
});

test("decides the decimal mark and the date order from the last value if need be", async () => {
  const numbers = await checkValues([...times(3000, () => "1,234"), "1,5"]);
  const dates = await checkValues([...times(3000, () => "01/02/2026"), "13/02/2026"]);
  expect([numbers.report.columns[1].max, dates.report.columns[1].min]).toEqual([1.5, "2026-02-01"]);
  expect([numbers.kinds, dates.kinds]).toEqual([[], []]);
});

test.each([
  [["01/02/2026", "03/04/2026"], "2026-01-02", "dateOrder", "dmy", "2026-02-01"],
  [["1,234", "2,500"], 1234, "decimal", ",", 1.234],
])(
  "says that %j is ambiguous, and names the setting that ends the doubt",
  async (values, guess, setting, choice, meant) => {
    const doubtful = await checkValues(values);
    expect(doubtful.report.columns[1].min).toBe(guess);
    expect(doubtful.finding("ambiguous", "value").message).toContain(`read.${setting}`);
    const finalized = await checkValues(values, { read: { [setting]: choice } });
    expect([finalized.report.columns[1].min, finalized.kinds]).toEqual([meant, []]);
  },
);

test("reads doubtful values as the other columns do, else as semicolons suggest", async () => {
  const minima = async (text) =>
    (await checkFile(text, { plan: only() })).report.columns.map(({ min }) => min);
  expect(await minima(csv("sure,unsure", "13/02/2026,01/02/2026"))).toEqual(["2026-02-13", "2026-02-01"]);
  expect(await minima(csv("day;price", "01/02/2026;1,234"))).toEqual(["2026-02-01", 1.234]);
});

test("takes 1.234 for a decimal without a doubt", async () => {
  const { report, kinds } = await checkValues(["1.234", "2.500"]);
  expect([report.columns[1].min, kinds]).toEqual([1.234, []]);
});

describe.each(ENGINES)("on %s", (engine) => {
  test("counts exactly, and measures the valid values alone", async () => {
    const profile = await profileOf(["-4", "1", "1.0", "10", "10", null, " ", "?"], {}, engine);
    expect(profile).toMatchObject({
      nulls: 1,
      empties: 1,
      invalid: 1,
      distinct: 6,
      min: -4,
      max: 10,
      mean: 3.6,
    });
  });

  test("gives the extremes of timestamps with offsets in UTC", async () => {
    const { min, max } = await profileOf(["2026-03-01T00:30:00+02:00", "2026-02-28T23:00:00Z"], {}, engine);
    expect([Date.parse(min), Date.parse(max)]).toEqual([
      Date.parse("2026-02-28T22:30Z"),
      Date.parse("2026-02-28T23:00Z"),
    ]);
  });
});

test.each([
  [["25/03/55", "14/07/48", "19/01/62"], "1948-07-14"],
  [["25/03/55", "14/07/48", "19/01/01"], "1948-07-14"],
  [["25/03/55", "14/07/31", "19/01/62"], "2031-07-14"],
])("the short years of %s begin on %s", async (values, min) => {
  expect(await profileOf(values)).toMatchObject({ min });
});

test.each([
  ["lease_until", 81, "2027-06-15", "2081-06-15"],
  ["date_of_birth", 60, "1930-06-15", "2029-06-15"],
])("the short years from 27 on in %s", async (name, last, min, max) => {
  const dates = times(last - 26, (at) => [at, `15/06/${27 + at}`]);
  const { report } = await checkFile(csv(`id,${name}`, ...dates), { plan: only({}) });
  expect(report.columns[1]).toMatchObject({ min, max });
});

test.each([
  ["invoice_no", 1, "integer"],
  ["date_key", 1, "date"],
  ["calendar_id", 2, "date"],
])("eight digits under %s, in %i months, are of the type %s", async (name, months, type) => {
  const { report } = await checkFile(
    csv(`shop,${name}`, ...times(25, (at) => ["a", 20_250_101 + at + 100 * (at % months)])),
    {
      plan: only({}),
    },
  );
  expect(report.columns[1].type).toBe(type);
});

test("the short years of a column that is named for an end lie ahead", async () => {
  const { report } = await checkFile(csv("loan,maturity", "a,25/03/55", "b,14/07/48"), { plan: only({}) });
  expect(report.columns[1].min).toBe("2048-07-14");
});

test.each([
  [["63029", "79.409", "58200", "71950"], 79_409],
  [["687", "2.478", "75.630", "912", "340"], 75_630],
])("the dots in %j group thousands, which is told as a doubt", async (values, max) => {
  const { report, kinds } = await checkValues(values);
  expect([report.columns[1].max, kinds]).toEqual([max, ["ambiguous"]]);
  expect((await profileOf(values, { read: { decimal: "." } })).type).toBe("decimal");
});

test("three decimals beside small whole numbers are fractions", async () => {
  const { report, kinds } = await checkValues(["1.250", "2", "3.500", "10", "4"]);
  expect([report.columns[1].max, kinds]).toEqual([10, []]);
});
