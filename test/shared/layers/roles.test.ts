import { expect, test } from "vitest";
import { seededRandom } from "../../../shared/basics/hash.ts";
import { checkFile, csv, only, times } from "../../support/check.ts";

async function flaggedBy(layer: string, cells: unknown[]) {
  const table = csv("row,value", ...cells.map((cell, at) => [at + 1, cell]));
  const { findings } = await checkFile(table, { plan: only({ [layer]: true }) });
  return findings.flatMap(({ flagged }) => flagged);
}

const withRepeat = (cells: unknown[]) => [...cells, cells[0]];

test.each([
  ["numbers that count up", times(30, (at) => 101 + at), times(30, (at) => 101 + 7 * at)],
  [
    "long numbers, unless round,",
    times(30, (at) => 4_100_003 + 977 * at),
    times(30, (at) => 4_100_000 + 970 * at),
  ],
  [
    "close numbers that never coincide",
    times(100, (at) => 101 + 5 * at - 4 * (at % 2)),
    times(100, (at) => 101 + 5 * at),
  ],
  ["numbers without a currency sign", times(30, (at) => 101 + at), times(30, (at) => `$${101 + at}`)],
  ["whole numbers", times(30, (at) => 101 + at), times(30, (at) => 101 + at + (at % 5 === 4 ? 0.5 : 0))],
  ["ten codes or more", times(10, (at) => `KT-${10 + at}`), times(9, (at) => `KT-${10 + at}`)],
  [
    "codes, but not street addresses,",
    times(30, (at) => `${10 + at} KT`),
    times(30, (at) => `${10 + at} Mill Lane`),
  ],
  [
    "codes, but not links,",
    times(30, (at) => `doc/${10 + at}`),
    times(30, (at) => `https://example.org/${10 + at}`),
  ],
  [
    "addresses of mail",
    times(20, (at) => `${"a".repeat(at + 1)}@example.org`),
    times(20, (at) => `${"a".repeat(at + 1)}.example.org`),
  ],
])("%s are ids, which must not repeat", async (_, ids, others) => {
  expect(await flaggedBy("dupes", withRepeat(ids))).toEqual([1, ids.length + 1]);
  expect(await flaggedBy("dupes", withRepeat(others))).toEqual([]);
});

test("recurring numbers of one width are codes and never far, unless they are round", async () => {
  const recurring = (step: number) => [...times(90, (at) => 31_000 + step * (at % 30)), 98_760];
  expect(await flaggedBy("outliers", recurring(7))).toEqual([]);
  expect(await flaggedBy("outliers", recurring(10))).toEqual([91]);
});

test("an early year is an old thing, where a like amount is far", async () => {
  const around = (middle: number) => [...times(30, (at) => middle + (at % 20)), middle - 190];
  expect(await flaggedBy("outliers", around(2000))).toEqual([]);
  expect(await flaggedBy("outliers", around(500))).toEqual([31]);
});

test("ids of 18 digits are no round amounts, so one that repeats is flagged", async () => {
  const random = seededRandom(1);
  const ids = times(300, () => `7${times(17, () => Math.floor(10 * random())).join("")}`);
  expect(await flaggedBy("dupes", withRepeat(ids))).toEqual([1, 301]);
});
