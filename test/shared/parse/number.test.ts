import { expect, test } from "vitest";
import { readNumber } from "../../../shared/parse/number.ts";

test.each([
  ["12", 12],
  [" +12 ", 12],
  [".5", 0.5],
  ["1,234,567.5", 1234567.5],
  ["1'234.5", 1234.5],
  ["1 234", 1234],
  ["1\u202F234", 1234],
  ["12,34,567", 1234567],
  ["$1,200.50", 1200.5],
  ["12 €", 12],
  ["12%", 12],
  ["-5", -5],
  ["−5", -5],
  ["(5)", -5],
  ["5-", -5],
  ["-$5", -5],
  ["($5.25)", -5.25],
  ["1.2E5", 120000],
  ["1E-7", 1e-7],
  ["-0", 0],
])("reads %s as %d", (text, value) => expect(readNumber(text)).toBe(value));

test.each([
  ["1,5", 1.5],
  ["1.234,5", 1234.5],
  ["1 234,5 €", 1234.5],
  ["1.234", 1234],
  ["1,2E3", 1200],
])("reads %s as %d with a decimal comma", (text, value) => expect(readNumber(text, ",")).toBe(value));

test.each([
  "",
  "-",
  "1E5",
  "1_000",
  "inf",
  "NaN",
  "0x1F",
  "10.1.2",
  "1,23",
  "1,234 567",
  "--5",
  "(5",
  "-5-",
  "$5%",
  "1.0E999",
  "1.2X5",
  "5 kg",
])("reads no number in “%s”", (text) => expect(readNumber(text)).toBeNaN());
