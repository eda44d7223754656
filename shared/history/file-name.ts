import { DAY, type Interval, isoDate, midnight, shift, startOf } from "../parse/calendar.ts";
import { monthNamed } from "../parse/languages.ts";

const EXTENSION = /(?:\.[a-z][a-z0-9]{0,6})?(?:\.gz|\.zip)?$/i;
const LONGEST_NAME = 255;

const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const NAME = String.raw`(?<!\p{L})(?<name>\p{L}{3,12})\.?(?!\p{L})`;
const GAP = "[-_. ]";
const CLOCK = String.raw`(?:[T_ -](?<hour>[01]\d|2[0-3])[-:.]?(?<minute>[0-5]\d)(?:[-:.]?(?<second>[0-5]\d))?Z?)?`;
const NOT_IN_WORD = String.raw`(?<!\p{L})`;

/** The first that fits a name is taken. */
const SPELLINGS: [Interval, string][] = [
  ["day", String.raw`${YEAR}(?<by>${GAP}?)(?<month>\d\d)\k<by>(?<day>\d\d)${CLOCK}`],
  ["day", String.raw`${YEAR}(?<by>[-.])(?<month>\d\d?)\k<by>(?<day>\d\d?)`],
  ["day", String.raw`(?<day>\d\d?)\.(?<month>\d\d?)\.${YEAR}`],
  ["day", String.raw`(?<first>\d\d)(?<by>[-_]?)(?<next>\d\d)\k<by>${YEAR}`],
  ["day", String.raw`(?<day>\d\d?)\.?(?<by>[- ]?)${NAME}\k<by>${YEAR}`],
  ["day", String.raw`${NAME}${GAP}(?<day>\d\d?),?${GAP}${YEAR}`],
  ["month", String.raw`${YEAR}[-_.]?(?<month>\d\d)(?![-_.]\d\d(?!\d))`],
  ["month", `${NAME}${GAP}?${YEAR}`],
  ["month", `${YEAR}${GAP}?${NAME}`],
  ["month", String.raw`${YEAR}[-_.](?<month>\d)(?![-_.]\d\d(?!\d))`],
  ["month", String.raw`(?<month>\d\d)[-.]${YEAR}`],
  ["month", String.raw`(?<month>0\d)[_ ]${YEAR}`],
  ["quarter", `${YEAR}${GAP}?Q(?<quarter>[1-4])`],
  ["quarter", `${NOT_IN_WORD}Q(?<quarter>[1-4])${GAP}?${YEAR}`],
  ["week", String.raw`${YEAR}${GAP}?(?:W|KW|week)${GAP}?(?<week>\d\d?)`],
  ["week", String.raw`${NOT_IN_WORD}(?:W|KW|week)${GAP}?(?<week>\d\d?)${GAP}${YEAR}`],
  // A number before it may be a month, unless it is past 12.
  [
    "year",
    String.raw`(?<!(?<!\d)(?:\d|0\d|1[0-2])[-_.]|\d[-_.]\d+[-_.]|(?:19|20)\d\d[-_.])${YEAR}(?![-_.]\d)`,
  ],
];
const PATTERNS = SPELLINGS.map(([period, source]) => ({
  period,
  pattern: new RegExp(String.raw`(?<!\d)${source}(?!\d)`, "giu"),
}));
/** Short names of months in other languages that are everyday words in a file's name. */
const NO_MONTHS = /^(?:set|out|pro|led|gen|des|lip|mag|ago|lis|top)$/i;
/** A year alone is taken for a date only within these, since stores and forms have four-digit numbers too. */
const [FIRST_YEAR, LAST_YEAR] = [2010, 2039];

/** What browsers, file managers and people add to tell the versions of a file apart. */
const VERSION = /(?:\s*\(\d+\)|[-_ .]+(?:v\d+|rev\d*|copy|final|corrected|revised))+$/i;
const COUNTER = /(?:\s*\(\d+\)|[-_ .]+\d+)+$/;

/** The dataset of a name that is nothing but a date. */
export const UNNAMED = "data";

export interface FileName {
  dataset: string;
  /** The day or instant that the file stands for, or the first day of its period. */
  date?: string;
  /** The last day of its period. */
  until?: string;
  /** Its name without what marks a version. Versions of one file have the same. */
  original: string;
}

/** A file's name without its extension. */
export const stemOf = (fileName: string): string =>
  fileName.slice(0, LONGEST_NAME).normalize().replace(EXTENSION, "");

/** Reads the dataset and the period from a file's name. */
export function readFileName(fileName: string): FileName {
  const original = stemOf(fileName).replace(VERSION, "");
  for (const { period, pattern } of PATTERNS) {
    for (const match of original.matchAll(pattern)) {
      const start = startIn(match.groups ?? {}, period);
      if (Number.isNaN(start)) continue;
      const { hour, minute, second = "00" } = match.groups ?? {};
      const date = hour ? `${isoDate(start)}T${hour}:${minute}:${second}Z` : isoDate(start);
      // A number before the date or after a word names a source, such as a store. One right after the date counts files.
      const after = original.slice(match.index + match[0].length).replace(/^(?:[-_ .]+\d+)+$/, "");
      const dataset = tidied(original.slice(0, match.index).replace(/[-_ .]+v\d+(?=[-_ .]*$)/i, "") + after);
      return {
        dataset,
        date,
        until: period === "day" ? date : isoDate(shift(start, 1, period) - DAY),
        original,
      };
    }
  }
  return { dataset: tidied(original.replace(COUNTER, "")), original };
}

/** The two readings of a name such as `store_12_2025`, whose number may be a month or name a source. */
export function readingsOf(fileName: string): { month: string; source: string } | undefined {
  const { date, original } = readFileName(fileName);
  const [, source, month, year] = /^(.*\p{L}[-_. ](1[0-2]|[1-9]))[-_. ](20\d\d)$/u.exec(original) ?? [];
  return !date && source ? { month: `${year}-${month.padStart(2, "0")}`, source } : undefined;
}

/** The last day or instant that a run stands for: the end of its file's period, unless it was given another date. */
export function untilOf(fileName: string, date: string): string {
  const named = readFileName(fileName);
  return (named.date === date && named.until) || date;
}

const tidied = (name: string) =>
  name
    .replace(/\(\)|\[\]/g, "")
    .replace(/([-_ .])[-_ .]+/g, "$1")
    .replace(/^[-_ .]+|[-_ .]+$/g, "") || UNNAMED;

function startIn(parts: Partial<Record<string, string>>, period: Interval): number {
  const { name, first, next, quarter, week } = parts;
  const year = Number(parts.year);
  if (period === "year") return year >= FIRST_YEAR && year <= LAST_YEAR ? midnight(year, 1, 1) : Number.NaN;
  if (quarter) return midnight(year, 3 * Number(quarter) - 2, 1);
  // The first week of a year is the one that holds 4 January.
  if (week)
    return Number(week) >= 1 && Number(week) <= 53
      ? shift(startOf(midnight(year, 1, 4), "week"), Number(week) - 1, "week")
      : Number.NaN;
  if (first) return eitherOrder(year, Number(first), Number(next));
  const month = name ? (NO_MONTHS.test(name) ? Number.NaN : monthNamed(name)) : Number(parts.month);
  return midnight(year, month, Number(parts.day ?? 1));
}

/** Month first unless the first number cannot be a month. */
const eitherOrder = (year: number, first: number, next: number) =>
  first > 12 ? midnight(year, next, first) : midnight(year, first, next);
