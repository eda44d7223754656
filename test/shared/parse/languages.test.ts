import { expect, test } from "vitest";
import { isoDate } from "../../../shared/parse/calendar.ts";
import { quantityForm } from "../../../shared/parse/number.ts";
import { outlineOf } from "../../../shared/parse/shape.ts";
import { readTimestamp } from "../../../shared/parse/timestamp.ts";
import { checkFile, csv, only, read, times } from "../../support/check.ts";

test.each([
  "1. März 2026",
  "1er mars 2026",
  "1 de marzo de 2026",
  "1 marca 2026",
  "1 марта 2026",
  "01-mrt-2026",
  "2026年3月1日",
  "01.03.26",
])("reads %s as 1 March 2026", (text) => expect(isoDate(readTimestamp(text, "dmy"))).toBe("2026-03-01"));

test.each([
  ["12,50 kr", ",", 12.5],
  ["1 200,00 zł", ",", 1200],
  ["R$ 9,90", ",", 9.9],
  ["CHF 1'200.50", ".", 1200.5],
  ["-5 EUR", ".", -5],
  ["5 kg", ".", Number.NaN],
  ["ABC 123", ".", Number.NaN],
])("reads the amount %s", (text, mark, value) =>
  expect(quantityForm(outlineOf(text), mark)?.read(text) ?? Number.NaN).toBe(value),
);

test.each([
  ["date", ["20260130", "20260131", "20260201", "20260202", "20260203"]],
  ["integer", ["20260130", "20260131", "20260132", "20260133", "20260134"]],
])("takes eight digits for a column of type %s", async (type, values) => {
  expect((await read(csv("value", ...values))).types).toEqual([type]);
});

test("keeps birthdays with two-digit years in the past", async () => {
  const born = times(19, (at) => `14/03/${String((49 + 3 * at) % 100).padStart(2, "0")}`);
  const { report } = await checkFile(csv("born", ...born), { plan: only() });
  expect(report.columns[0]).toMatchObject({ min: "1949-03-14", max: "2003-03-14" });
});
