import { expect, test } from "vitest";
import { describeBatch, inDateOrder, isOrderInDoubt } from "../../../shared/workbench/batch.ts";

const filesOf = (names: string[]) => names.map((name) => ({ name }));

test.each([
  [2, ["orders", "orders"], "_2026-01", "Checked 2 files in date order. This is the latest."],
  [3, ["orders", "orders"], "_2026-01", "Checked 2 of 3 files in date order. This is the latest."],
  [2, ["orders", "orders"], "", "Checked 2 files in turn. This is the last."],
  [3, ["orders", "returns", "orders"], "", "Checked 3 files as 2 datasets."],
])("%i files that became runs of %j, dated %j, are told of as such", (dropped, datasets, date, told) => {
  const runs = datasets.map((dataset) => ({ dataset, file: `${dataset}${date}.csv` }));
  expect(describeBatch(dropped, runs)).toBe(told);
});

test.each([
  ["a December 2025.csv", "a January 2026.csv", "a February 2026.csv"],
  ["a_2026_2.csv", "a_2026_11.csv", "a.csv"],
  ["a_2.csv", "a_10.csv", "a_11.csv"],
  ["a_2026-01.csv", "a_2026-01_v2.csv", "a_2026-01_v10.csv"],
  ["a_2026-01.csv", "a_2026-01 (1).csv", "a_2026-02.csv"],
])("%s is checked before %s and %s", (...names) => {
  expect(inDateOrder(filesOf(names.toReversed()))).toEqual(filesOf(names));
});

test.each([
  [["a_1.csv", "a_2.csv"], true],
  [["a.csv", "b.csv"], false],
  [["a.csv", "a (1).csv"], false],
  [["a_2026-01.csv", "a_2026-02.csv", "a.csv"], false],
])("the order of %j is in doubt: %s", (names, expected) => {
  expect(isOrderInDoubt(filesOf(names))).toBe(expected);
});
