import { expect, test } from "vitest";
import { times } from "../../support/check.ts";
import { orders, series } from "../../support/deliveries.ts";

const withCity = (number, city, rows) =>
  orders(number, 200, (order, at) => (at < rows ? { ...order, city } : order));

test.each([
  ["comes and goes in a few rows leaves its column open", (number) => (number % 5 === 0 ? 2 : 0), []],
  ["is rare but always there lets its column settle", () => 2, [[1]]],
])("a category that %s", async (_, rowsOn, flagged) => {
  const { next } = await series(times(10, (number) => withCity(number, "Quito", rowsOn(number))));
  const { findings } = await next(withCity(10, "Perth", 1));
  expect(findings.map((finding) => finding.flagged)).toEqual(flagged);
});
