// Every timestamp is milliseconds since 1970 in UTC; a time of day is milliseconds since midnight.

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const DAYS_BEFORE_1970 = 719_162;

/** The midnight that starts a day, or NaN if the calendar has no such day. Months count from 1. */
export function midnight(year: number, month: number, day: number): number {
  if (!(year >= 1 && month >= 1 && month <= 12 && day >= 1)) return Number.NaN;
  // A number that may be NaN is a double, whose remainders are slow. `| 0` makes it an integer.
  const whole = year | 0;
  const index = (month | 0) - 1;
  const leapDay = Number(whole % 4 === 0 && (whole % 100 !== 0 || whole % 400 === 0));
  if (day > DAYS_BEFORE_MONTH[index + 1] - DAYS_BEFORE_MONTH[index] + (month === 2 ? leapDay : 0))
    return Number.NaN;
  const past = whole - 1;
  const leapDays = (past >> 2) - ((past / 100) | 0) + ((past / 400) | 0) + (month > 2 ? leapDay : 0);
  return (past * 365 + leapDays + DAYS_BEFORE_MONTH[index] + day - 1 - DAYS_BEFORE_1970) * DAY;
}

const TWO_DIGITS = Array.from({ length: 60 }, (_, value) => String(value).padStart(2, "0"));
const KEPT_DAYS = 4096;
/** `Date` is slow to write, and a column's moments fall on few days. */
const recentDays = {
  days: new Float64Array(KEPT_DAYS).fill(Number.NaN),
  texts: Array<string>(KEPT_DAYS).fill(""),
};

export function isoDate(timestamp: number): string {
  const day = Math.floor(timestamp / DAY);
  const slot = day & (KEPT_DAYS - 1);
  if (recentDays.days[slot] !== day) {
    recentDays.texts[slot] = new Date(day * DAY).toISOString().split("T")[0];
    recentDays.days[slot] = day;
  }
  return recentDays.texts[slot];
}

/** With a fraction of a second only where there is one. */
export function isoTime(timestamp: number): string {
  const whole = Math.floor(timestamp / 1000);
  const micros = Math.min(999_999, Math.round((timestamp - whole * 1000) * 1000));
  const second = whole - Math.floor(whole / 86_400) * 86_400;
  const fraction = micros === 0 ? "" : `.${String(micros).padStart(6, "0")}`.replace(/0+$/, "");
  return `${TWO_DIGITS[Math.floor(second / 3600)]}:${TWO_DIGITS[Math.floor(second / 60) % 60]}:${TWO_DIGITS[second % 60]}${fraction}`;
}

/** The time since midnight, whose hours go past 23 in a timetable. */
export const elapsedTime = (elapsed: number): string =>
  String(Math.floor(elapsed / HOUR)).padStart(2, "0") + isoTime(elapsed).slice(2);

/** ISO 8601 without a zone. */
export const isoTimestamp = (timestamp: number): string => `${isoDate(timestamp)}T${isoTime(timestamp)}`;

export const INTERVALS = ["hour", "day", "week", "month", "quarter", "year"] as const;
export type Interval = (typeof INTERVALS)[number];

const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
const LENGTH_OF = { hour: HOUR, day: DAY, week: 7 * DAY };
const A_MONDAY = 4 * DAY;

/** The start of the calendar interval that holds the timestamp. Weeks start on Monday. */
export function startOf(timestamp: number, interval: Interval): number {
  if (interval === "hour" || interval === "day" || interval === "week") {
    return Math.floor((timestamp - A_MONDAY) / LENGTH_OF[interval]) * LENGTH_OF[interval] + A_MONDAY;
  }
  const date = new Date(timestamp);
  const month = date.getUTCMonth();
  return midnight(date.getUTCFullYear(), month - (month % MONTHS_IN[interval]) + 1, 1);
}

/** Moves by whole intervals. A day that the new month lacks becomes its last. */
export function shift(timestamp: number, steps: number, interval: Interval): number {
  if (interval === "hour" || interval === "day" || interval === "week")
    return timestamp + steps * LENGTH_OF[interval];
  const date = new Date(timestamp);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + steps * MONTHS_IN[interval], day);
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return date.getTime();
}

/** Day 0 of a spreadsheet's serial numbers is 30 December 1899. */
export const fromSerial = (serial: number): number => Math.round((serial - 25_569) * DAY);

export const toSerial = (timestamp: number): number => timestamp / DAY + 25_569;
