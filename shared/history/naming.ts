import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { isoDate, isoTimestamp, midnight } from "../parse/calendar.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import type { Reading } from "../read/settings.ts";

const EXTENSION = /(?:\.[a-z][a-z0-9]{0,6})?(?:\.gz)?$/i;
const CLOCK = String.raw`(?:[T_ -](?<hour>[01]\d|2[0-3])[-:.]?(?<minute>[0-5]\d)(?:[-:.]?(?<second>[0-5]\d))?Z?)?`;
const DATES = [
  String.raw`(?<year>(?:19|20)\d\d)([-_. ]?)(?<month>\d\d)\2(?<day>\d\d)${CLOCK}`,
  String.raw`(?<day>\d\d)\.(?<month>\d\d)\.(?<year>(?:19|20)\d\d)`,
  String.raw`(?<year>(?:19|20)\d\d)[-_.]?(?<month>\d\d)(?![-_.]\d\d(?!\d))`,
].map((date) => new RegExp(String.raw`(?<!\d)${date}(?!\d)`, "g"));
/** What browsers, file managers and people add to tell copies apart. */
const COUNTER = /(?:\s*\(\d+\)|[-_ .]+(?:v?\d+|copy))+$/i;
const LONGEST_NAME = 255;

/** A file's name without its extension. */
export const stemOf = (fileName: string): string =>
  fileName.slice(0, LONGEST_NAME).normalize().replace(EXTENSION, "");

/** The dataset that a file belongs to, and the date that it stands for if its name has one. */
export function nameAndDate(fileName: string): { dataset: string; date?: string } {
  const stem = stemOf(fileName);
  const dated = DATES.flatMap((pattern) => [...stem.matchAll(pattern)]).find((match) => dateOf(match));
  const undated = dated ? stem.slice(0, dated.index) + stem.slice(dated.index + dated[0].length) : stem;
  const dataset = undated
    .replace(/\(\)|\[\]/g, "")
    .replace(/([-_ .])[-_ .]+/g, "$1")
    .replace(/^[-_ .]+|[-_ .]+$/g, "")
    .replace(COUNTER, "");
  return { dataset: dataset || "data", date: dated && dateOf(dated) };
}

function dateOf({ groups = {} }: RegExpMatchArray): string | undefined {
  const { year, month, day = "1", hour, minute, second = "00" } = groups;
  const timestamp = midnight(Number(year), Number(month), Number(day));
  if (Number.isNaN(timestamp)) return undefined;
  return hour ? `${isoDate(timestamp)}T${hour}:${minute}:${second}Z` : isoDate(timestamp);
}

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
