import { expect, test } from "vitest";
import { readFileName, readingsOf, untilOf } from "../../../shared/history/file-name.ts";
import { displayDate, runDate } from "../../../shared/history/naming.ts";

test.each([
  ["orders.csv", "orders", undefined],
  ["orders_2026-03-01.csv", "orders", "2026-03-01"],
  ["20260301-orders.csv.gz", "orders", "2026-03-01"],
  ["orders 2026-03 (2).xlsx", "orders", "2026-03-01"],
  ["orders_01.03.2026_v2.csv", "orders", "2026-03-01"],
  ["orders_20260301_0930.json", "orders", "2026-03-01T09:30:00Z"],
  ["orders - Copy.csv", "orders", undefined],
  ["orders_2026-02-30.csv", "orders", undefined],
  ["orders_2026-03-01 (2).csv", "orders", "2026-03-01"],
  ["orders_20260301_001.csv", "orders", "2026-03-01"],
  ["shop_7_2026-03.csv", "shop_7", "2026-03-01"],
  ["2026-03 shop 7.csv", "shop 7", "2026-03-01"],
  ["Umsatz März 2026.xlsx", "Umsatz", "2026-03-01"],
  ["stock 5 Feb 2026.csv", "stock", "2026-02-05"],
  ["stock_2026_2.csv", "stock", "2026-02-01"],
  ["stock_22-03-2026.csv", "stock", "2026-03-22"],
  ["stock Q3 2026 final.csv", "stock", "2026-07-01"],
  ["stock_2026-W02.csv", "stock", "2026-01-05"],
  ["stock_2025.csv", "stock", "2025-01-01"],
  ["price set 2026.csv", "price set", "2026-01-01"],
  ["orders 1 Mar 2026.csv", "orders", "2026-03-01"],
  ["orders_03-01-2026.csv", "orders", "2026-03-01"],
  ["orders_7_2025.csv", "orders", undefined],
  ["orders_12_2025.csv", "orders", undefined],
  ["store_13_2025.csv", "store_13", "2025-01-01"],
  ["store_112_2025.csv", "store_112", "2025-01-01"],
  ["stock_12.csv", "stock", undefined],
  ["2026-03-01.csv", "data", "2026-03-01"],
])("takes %s for the dataset %s of %s", (name, dataset, date) => {
  const named = readFileName(name);
  expect([named.dataset, named.date]).toEqual([dataset, date]);
});

test("a file stands for its whole period, unless it is given another date", () => {
  expect(untilOf("stock_2024-02.csv", "2024-02-01")).toBe("2024-02-29");
  expect(untilOf("stock Q4 2026.csv", "2026-10-01")).toBe("2026-12-31");
  expect(untilOf("stock_2024-02.csv", "2024-02-10")).toBe("2024-02-10");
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

test("knows a name whose number may be a month or a source", () => {
  expect(readingsOf("store_12_2025.csv")).toEqual({ month: "2025-12", source: "store_12" });
  expect(["store_13_2025.csv", "store_03_2025.csv", "store_12.csv"].map(readingsOf)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("speaks of an instant to the minute", () => {
  expect(["2026-03-01", "2026-03-01T09:30:15.123Z"].map(displayDate)).toEqual([
    "2026-03-01",
    "2026-03-01 09:30 UTC",
  ]);
});
