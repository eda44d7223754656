import { expect, test } from "vitest";
import { dateFormat, numberFormat } from "../../../shared/parse/formats.ts";

test.each([
  ["integer", ["0", "-12", "1234"], ["012", "1.0", "1,234", "+1", "", "-"]],
  ["grouped", ["999", "1,234", "-1,234,567"], ["1234", "12,34", ",123"]],
  ["money", ["0.50", "1,234.00"], [".50", "1.5", "1.500", "1234.00"]],
  ["0.0#", ["1.0", "1.25"], ["1", "1.20", "1.255"]],
  ["000", ["007", "1234"], ["07", "0007"]],
  ["$#,##0", ["$1,000", "-$5"], ["1,000", "$ 5"]],
  ["0.0%", ["12.5%"], ["12.5", "12%"]],
  ["(000) 000-0000", ["(020) 555-0100"], ["020 555-0100", "(20) 555-0100"]],
])("the number format %s fits just what it would print", (format, fitting, others) => {
  expect([...fitting, ...others].filter(numberFormat(format))).toEqual(fitting);
});

test.each([
  ["iso", ["2024-02-29"], ["2026-02-29", "2026-3-01", "2026-13-01", "2026-03-01 "]],
  ["us", ["03/13/2026"], ["13/03/2026"]],
  ["european", ["13/03/2026"], ["03/13/2026", "00/03/2026"]],
  ["d.M.yyyy", ["1.3.2026", "31.12.2026"], ["01.3.2026", "1x3x2026", "31.4.2026"]],
  ["yyyyMMddTHH:mm:ss", ["20260301T23:59:59"], ["20260301T24:00:00", "20260301T09:60:00"]],
  ["dd/MM", ["29/02"], ["30/02"]],
])("the date format %s fits just what it would print", (format, fitting, others) => {
  expect([...fitting, ...others].filter(dateFormat(format))).toEqual(fitting);
});
