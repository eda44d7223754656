import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";
import { orders, series, steadyDays } from "../../support/deliveries.ts";

const dimensionsOf = async (file, plan) => (await checkFile(file, { plan: only(plan) })).report.dimensions;
const GAPS = csv("id,city", "1,Oslo", "2,", "3, ", "4,Lima");

test("completeness counts nulls and empties, and what nothing measured is left out", async () => {
  expect(await dimensionsOf(GAPS)).toEqual({ completeness: 75 });
  expect(await dimensionsOf("id,city\n")).toEqual({});
});

test("a tagged column weighs more", async () => {
  const plan = { columns: { City: { tags: ["Key"] } }, tagWeights: { Key: 3 } };
  expect(await dimensionsOf(GAPS, plan)).toEqual({ completeness: (100 + 4 * 50) / 5 });
});

test("a cell that two findings of a dimension flag counts once", async () => {
  const file = csv("id,price", ...times(200, (at) => [at, at === 7 ? "n.n/n" : "1.50"]));
  const { report, kinds } = await checkFile(file, {
    plan: only({ values: true, shapes: { columns: ["price"] } }),
  });
  expect(kinds.toSorted()).toEqual(["invalid", "shape"]);
  expect(report.dimensions.conformity).toBe(99.75);
});

test("a finding on the whole table takes its points from its dimension", async () => {
  const { peek } = await series(steadyDays(4));
  expect((await peek(orders(9))).report.dimensions.volume).toBe(100);
  expect((await peek(orders(9, 100))).report.dimensions.volume).toBe(70);
});
