import { expect, test } from "vitest";
import { readTypedNumber } from "../../../shared/parse/typed-number.ts";

test.each([
  ["1,5", 1.5],
  ["1000,50", 1000.5],
  ["-0,125", -0.125],
  ["1,", 1],
  [".5", 0.5],
  ["1.500", 1.5],
  ["1,500", 1500],
  ["1,000.50", 1000.5],
  ["1.000,50", 1000.5],
  ["1e3", 1000],
])("reads a typed %s as %d", (text, value) => {
  expect(readTypedNumber(text)).toBe(value);
});

test.each(["", "-", "12%", "1,2,3", "2026-03-01", "1.3.2026"])("takes “%s” for no number", (text) => {
  expect(readTypedNumber(text)).toBeNaN();
});
