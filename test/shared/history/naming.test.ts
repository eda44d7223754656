import { expect, test } from "vitest";
import { displayDate, nameAndDate, runDate } from "../../../shared/history/naming.ts";

test.each([
  ["orders.csv", "orders", undefined],
  ["orders_2026-03-01.csv", "orders", "2026-03-01"],
  ["20260301-orders.csv.gz", "orders", "2026-03-01"],
  ["orders 2026-03 (2).xlsx", "orders", "2026-03-01"],
  ["orders_01.03.2026_v2.csv", "orders", "2026-03-01"],
  ["orders_20260301_0930.json", "orders", "2026-03-01T09:30:00Z"],
  ["orders - Copy.csv", "orders", undefined],
  ["orders_2026-02-30.csv", "orders", undefined],
  ["2026-03-01.csv", "data", "2026-03-01"],
])("takes %s for the dataset %s of %s", (name, dataset, date) => {
  expect(nameAndDate(name)).toEqual({ dataset, date });
});

test.each([
  ["20260301", "2026-03-01"],
  ["2026-03", "2026-03-01"],
  ["2026-03-01T09:30+02:00", "2026-03-01T07:30:00Z"],
])("spells the date %s as %s", (given, date) => {
  expect(runDate(given)).toBe(date);
});

test.each(["01/03/2026", "2026-02-30", "today", ""])("refuses the date %j", (given) => {
  expect(() => runDate(given)).toThrow("is not a date");
});

test("speaks of an instant to the minute", () => {
  expect(["2026-03-01", "2026-03-01T09:30:15.123Z"].map(displayDate)).toEqual([
    "2026-03-01",
    "2026-03-01 09:30 UTC",
  ]);
});
