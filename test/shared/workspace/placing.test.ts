import { expect, test } from "vitest";
import { describeBatch } from "../../../shared/workbench/batch.ts";

test.each([
  [2, ["orders", "orders"], "Checked 2 files in date order. This is the latest."],
  [3, ["orders", "orders"], "Checked 2 of 3 files in date order. This is the latest."],
  [3, ["orders", "returns", "orders"], "Checked 3 files as 2 datasets."],
])("%i files that became runs of %j are told of as such", (dropped, datasets, told) => {
  const runs = datasets.map((dataset) => ({ dataset }));
  expect(describeBatch(dropped, runs)).toBe(told);
});
