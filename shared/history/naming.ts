import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { DAY, isoDate, isoTimestamp } from "../parse/calendar.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import type { Reading } from "../read/settings.ts";

/** A run's date in its one spelling: a day, or an instant in UTC. */
export function runDate(given: string): string {
  const text = given
    .trim()
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/^\d{4}-\d\d$/, "$&-01");
  const timestamp = /^\d{4}-/.test(text) ? readTimestamp(text) : Number.NaN;
  if (Number.isNaN(timestamp)) {
    throw new UserError(`${quote(given)} is not a date. Write it as 2026-03-01 or 2026-03-01T09:30:00Z.`);
  }
  return text.includes(":") ? `${isoTimestamp(timestamp)}Z` : isoDate(timestamp);
}

/** A run's date for people: an instant is given to the minute. */
export const displayDate = (date: string): string => date.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC");

export const timestampOf = (date: string): number => Date.parse(date);

/** A workbook's other sheets are other tables, so each is a dataset of its own. */
export const datasetOfSheet = (dataset: string, { sheet, firstSheet = sheet }: Reading): string =>
  sheet === firstSheet ? dataset : `${dataset} (${sheet})`;

/** The days of a period, with its first and last. */
export const daysFrom = (date: string, until: string): number =>
  1 + Math.round((timestampOf(until) - timestampOf(date)) / DAY);
