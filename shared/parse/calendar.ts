// Every timestamp is milliseconds since 1970 in UTC; a time of day is milliseconds since midnight.

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const DAYS_BEFORE_1970 = 719_162;

/** The midnight that starts a day, or NaN if the calendar has no such day. Months count from 1. */
export function midnight(year: number, month: number, day: number): number {
  const leapDay = Number(year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0));
  const monthLength = DAYS_BEFORE_MONTH[month] - DAYS_BEFORE_MONTH[month - 1] + (month === 2 ? leapDay : 0);
  if (!(year >= 1 && day >= 1 && day <= monthLength)) return Number.NaN;
  const past = year - 1;
  const leapDays =
    Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400) + (month > 2 ? leapDay : 0);
  return (past * 365 + leapDays + DAYS_BEFORE_MONTH[month - 1] + day - 1 - DAYS_BEFORE_1970) * DAY;
}

/** ISO 8601 without a zone, with a fraction of a second only where there is one. */
export function isoTimestamp(timestamp: number): string {
  const second = Math.floor(timestamp / 1000) * 1000;
  const micros = Math.min(999_999, Math.round((timestamp - second) * 1000));
  const fraction = `.${String(micros).padStart(6, "0")}`.replace(/\.?0*$/, "");
  return new Date(second).toISOString().slice(0, -5) + fraction;
}

export const isoDate = (timestamp: number): string => isoTimestamp(timestamp).split("T")[0];
export const isoTime = (timestamp: number): string => isoTimestamp(timestamp).split("T")[1];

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
