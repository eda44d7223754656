import { DAY, HOUR, isoTime } from "../parse/calendar.ts";
import { type DateOrder, FIRST_SHORT_YEAR } from "../parse/timestamp.ts";

// Formats such as yyyy-MM-dd, with the field letters of Unicode's date patterns.

const MINUTE = 60_000;

const padded = (value: number, width = 2) => String(value).padStart(width, "0");

function monthName(month: "long" | "short"): (date: Date) => string {
  let names: Intl.DateTimeFormat | undefined;
  return (date) => {
    names ??= new Intl.DateTimeFormat("en-US", { month, timeZone: "UTC" });
    return names.format(date);
  };
}

const FIELDS: Record<string, (date: Date, timestamp: number) => string> = {
  yyyy: (date) => padded(date.getUTCFullYear(), 4),
  yy: (date) => padded(date.getUTCFullYear() % 100),
  MMMM: monthName("long"),
  MMM: monthName("short"),
  MM: (date) => padded(date.getUTCMonth() + 1),
  M: (date) => String(date.getUTCMonth() + 1),
  dd: (date) => padded(date.getUTCDate()),
  d: (date) => String(date.getUTCDate()),
  HH: (date) => padded(date.getUTCHours()),
  H: (date) => String(date.getUTCHours()),
  mm: (date) => padded(date.getUTCMinutes()),
  // With the fraction, if there is one.
  ss: (_, timestamp) => isoTime(timestamp).slice("00:00:".length),
};
const FIELD = new RegExp(Object.keys(FIELDS).join("|"), "g");

/** Refuses `YYYY-MM-DD`, whose capitals are no fields, and `yyyy-mm-dd`, which has minutes for its month. */
export const isDateFormat = (format: string): boolean =>
  format.includes("yy") &&
  format.includes("M") &&
  !/ddd/.test(format) &&
  !/[a-z]/i.test(format.replace(FIELD, "").replace(/[TZ]/g, ""));

/** Only where day and month are bare numbers before the year, since nothing else leaves a doubt. */
export function orderOf(format: string): DateOrder | undefined {
  if (/^dd?\W+MM?\W/.test(format)) return "dmy";
  return /^MM?\W+dd?\W/.test(format) ? "mdy" : undefined;
}

/** A time of day or a century that the format has no room for is added to it, so that none is lost. */
export function formatDate(timestamp: number, format: string): string {
  const date = new Date(timestamp);
  const yearsOn = date.getUTCFullYear() - (1900 + FIRST_SHORT_YEAR);
  const withCentury = yearsOn < 0 || yearsOn >= 100 ? format.replace(/y+/, "yyyy") : format;
  return withRoomFor(timestamp, withCentury).replace(FIELD, (field) => FIELDS[field](date, timestamp));
}

function withRoomFor(timestamp: number, format: string): string {
  if (!format.includes("H")) return timestamp % DAY === 0 ? format : `${format} HH:mm:ss`;
  const withMinutes =
    timestamp % HOUR === 0 || format.includes("mm") ? format : format.replace(/H+/, "$&:mm");
  return timestamp % MINUTE === 0 || format.includes("ss") ? withMinutes : withMinutes.replace("mm", "mm:ss");
}
