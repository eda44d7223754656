import fc from "fast-check";
import { expect, test } from "vitest";
import { isoDate, isoTimestamp, shift, startOf } from "../../../shared/parse/calendar.ts";
import { outlineOf } from "../../../shared/parse/shape.ts";
import { readTimestamp, timeReader } from "../../../shared/parse/timestamp.ts";

test.each([
  ["2026-03-01", "ymd"],
  ["2026/3/1", "dmy"],
  ["01.03.2026", "dmy"],
  ["3/1/2026", "mdy"],
  ["1/3/26", "dmy"],
  ["1 March 2026", "mdy"],
  ["01-MAR-26", "mdy"],
  ["Mar 1, 2026", "dmy"],
  ["Sunday, March 1st, 2026", "dmy"],
])("reads %s (%s) as 1 March 2026", (text, order) =>
  expect(isoDate(readTimestamp(text, order))).toBe("2026-03-01"),
);

test.each([
  ["2026-03-01T09:30", "2026-03-01T09:30:00"],
  ["2026-03-01 9:30:15.5 PM", "2026-03-01T21:30:15.5"],
  ["2026-03-01T00:30:00+01:00", "2026-02-28T23:30:00"],
  ["2026-03-01 09:30:00 UTC", "2026-03-01T09:30:00"],
  ["2026-03-01T09:30:00.123456Z", "2026-03-01T09:30:00.123456"],
])("reads %s as %s in UTC", (text, iso) => expect(isoTimestamp(readTimestamp(text))).toBe(iso));

test.each([
  "2026-02-30",
  "2100-02-29",
  "2026-13-01",
  "2026-00-10",
  "0000-01-01",
  "10.1.22",
  "2026-03/01",
  "1 Marsh 2026",
  "epoch",
  "2026-03-01T24:01",
  "2026-03-01X09:30",
  "2026-03-01T09:30+15:00",
])("reads no date in %s", (text) => expect(readTimestamp(text, "dmy")).toBeNaN());

test("takes two-digit years for 1969 to 2068", () => {
  expect(["1/1/69", "1/1/68"].map((text) => isoDate(readTimestamp(text, "mdy")))).toEqual([
    "1969-01-01",
    "2068-01-01",
  ]);
});

test.each([
  ["9:30", 34_200],
  ["09:30:15.5", 34_215.5],
  ["9:30 PM", 77_400],
  ["12:00 am", 0],
  ["13:00 PM", Number.NaN],
  ["9:60", Number.NaN],
])("reads the time %s as %d seconds", (text, seconds) =>
  expect(timeReader(outlineOf(text))(text) / 1000).toBe(seconds),
);

test("agrees with JavaScript's calendar on any instant", () => {
  const instants = fc.date({ min: new Date("0001-01-01"), max: new Date("9999-12-31"), noInvalidDate: true });
  fc.assert(
    fc.property(instants, (date) => void expect(readTimestamp(date.toISOString())).toBe(date.getTime())),
    { seed: 1 },
  );
});

test.each([
  ["week", "2026-08-10"],
  ["month", "2026-08-01"],
  ["quarter", "2026-07-01"],
  ["year", "2026-01-01"],
])("starts the %s of Sunday 16 August 2026 on %s", (interval, start) =>
  expect(isoDate(startOf(Date.parse("2026-08-16T10:00Z"), interval))).toBe(start),
);

test("goes back a month from 31 March to the last of February", () => {
  expect(isoDate(shift(Date.parse("2024-03-31"), -1, "month"))).toBe("2024-02-29");
});
