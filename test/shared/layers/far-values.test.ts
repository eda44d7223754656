import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";

const repeat = (count: number, cell: unknown) => times(count, () => cell);
const day = (offset: number) => new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);

async function findingsIn(cells: unknown[]) {
  const table = csv("row,value", ...cells.map((cell, at) => [at + 1, cell]));
  return (await checkFile(table, { plan: only({ outliers: true }) })).findings;
}

const flaggedIn = async (cells: unknown[]) => (await findingsIn(cells)).flatMap(({ flagged }) => flagged);

const yearsFrom = (first: number) => times(120, (at) => first + (at % 8));
const LATE_YEARS = [2044, 2051, 2063, 2070, 2082, 2095];

test("flags six years strewn over the decades after the usual ones", async () => {
  expect(await findingsIn([...yearsFrom(2012), ...LATE_YEARS])).toMatchObject([
    { kind: "numeric", flagged: [121, 122, 123, 124, 125, 126] },
  ]);
});

test.each([
  ["five late years", [...yearsFrom(2012), ...LATE_YEARS.slice(1)]],
  ["years soon after the usual ones", [...yearsFrom(2012), ...times(6, (at) => 2022 + 2 * at)]],
  ["early years", [...yearsFrom(2012), ...LATE_YEARS.map((year) => year - 200)]],
  ["later years after a past era", [...yearsFrom(1912), ...LATE_YEARS.map((year) => year - 100)]],
])("takes %s as real", async (_, years) => {
  expect(await flaggedIn(years)).toEqual([]);
});

const MONTHS = times(144, (at) => 1 + (at % 12));

test("flags a stray beyond the cliff at which much-used values end", async () => {
  expect(await findingsIn([...MONTHS, 21])).toMatchObject([{ kind: "numeric", flagged: [145] }]);
});

test("flags a stray below such a cliff too", async () => {
  expect(await flaggedIn([...MONTHS.map((month) => month + 40), 32])).toEqual([145]);
});

test.each([
  ["values trail off towards it", [...MONTHS, 13, 14, 16, 21]],
  ["it is not far rarer than the last much-used value", [...MONTHS, 21, 21, 21]],
  ["no value is much used", [...MONTHS.slice(0, 96), 21]],
])("sees no cliff before a stray where %s", async (_, cells) => {
  expect(await flaggedIn(cells)).toEqual([]);
});

const WEIGHTS = times(200, (at) => (40 + at / 10).toFixed(1));

test("far values that huddle together are real, and scattered ones are not", async () => {
  expect(await flaggedIn([...WEIGHTS, ...times(6, (at) => 150.5 + at)])).toEqual([]);
  expect(await flaggedIn([...WEIGHTS, ...times(6, (at) => 150.5 + 30 * at)])).toEqual(
    times(6, (at) => 201 + at),
  );
});

test("a far value in seven rows is real, and in six is not", async () => {
  expect(await flaggedIn([...WEIGHTS, ...repeat(7, 150.5)])).toEqual([]);
  expect(await flaggedIn([...WEIGHTS, ...repeat(6, 150.5)])).toEqual(times(6, (at) => 201 + at));
});

test("absurd values are flagged even where they huddle", async () => {
  expect(await flaggedIn([...WEIGHTS, ...times(6, (at) => 9000.5 + at)])).toEqual(times(6, (at) => 201 + at));
});

test("a negative of ordinary size is a stray among widely spread amounts, and a small one is not", async () => {
  const amounts = times(250, (at) => 10.5 + 4 * at);
  expect(await flaggedIn([...amounts, -60.5])).toEqual([251]);
  expect(await flaggedIn([...amounts, -2.5])).toEqual([]);
  expect(await flaggedIn([...amounts, -60.5, -70.5, -80.5])).toEqual([]);
});

test("a column that is mostly zeros says nothing of how large the rest may be", async () => {
  expect(await flaggedIn([...repeat(120, 0), ...WEIGHTS.slice(0, 60), 90_000.5])).toEqual([]);
});

test("judges twenty values but not nineteen", async () => {
  expect(await flaggedIn([...WEIGHTS.slice(0, 19), 9000.5])).toEqual([20]);
  expect(await flaggedIn([...WEIGHTS.slice(0, 18), 9000.5])).toEqual([]);
});

test("a date is far only more than a year beyond the others", async () => {
  expect(await flaggedIn([...times(40, day), day(420)])).toEqual([41]);
  expect(await flaggedIn([...times(40, day), day(390)])).toEqual([]);
});

test("many far values are no fault where their rows are as large in another column", async () => {
  const faultsIn = async (secondsOfLong) => {
    const short = times(950, (at) => [200 + ((at * 37) % 200), 4000 + ((at * 53) % 4000)]);
    const long = times(50, (at) => [secondsOfLong(at), 200_000 + 9001 * at]);
    const { findings } = await checkFile(csv("seconds,bytes", ...short, ...long), {
      plan: only({ outliers: true }),
    });
    return findings.filter(({ columns, standing }) => columns.includes("bytes") && standing !== "note")
      .length;
  };
  expect(await faultsIn((at) => 2000 + 13 * at)).toBe(0);
  expect(await faultsIn((at) => 200 + 3 * at)).toBe(1);
});

test("flags a huddle of values that are in another unit, and no other huddle", async () => {
  const heights = times(300, (at) => 150 + ((7 * at) % 45));
  expect(await flaggedIn([...heights, ...times(8, (at) => (160 + 3 * at) / 100)])).toEqual(
    times(8, (at) => 301 + at),
  );
  expect(await flaggedIn([...heights, ...times(8, (at) => 30 + at)])).toEqual([]);
});
