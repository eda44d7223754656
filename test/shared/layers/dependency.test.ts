import { expect, test } from "vitest";
import { mayDetermine } from "../../../shared/layers/patterns/dependency.ts";
import { groupingOf } from "../../../shared/table/column.ts";

const column = (size, codeOf) =>
  groupingOf(
    Int32Array.from({ length: 120_000 }, (_, row) => 1 + codeOf(row)),
    size + 1,
  );

test("a large table's first rows rule out only the ties that they contradict", () => {
  const towns = column(300, (row) => row % 300);
  expect(
    mayDetermine(
      towns,
      column(30, (row) => row % 30),
    ),
  ).toBe(true);
  expect(
    mayDetermine(
      towns,
      column(7, (row) => row % 7),
    ),
  ).toBe(false);
  // No id recurs among the first rows.
  expect(
    mayDetermine(
      column(60_000, (row) => row % 60_000),
      column(7, (row) => row % 7),
    ),
  ).toBe(true);
});
