import Big from "big.js";
import { maxBy } from "../basics/lists.ts";
import { numberForm } from "../parse/number.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import { isDated, isNumeric } from "../parse/types.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { codesWhere } from "../table/column.ts";

const SAMPLED_DATES = 40;

const padded = (value: number, width = 2) => String(value).padStart(width, "0");
const monthName = (month: "long" | "short") => (date: Date) =>
  date.toLocaleString("en-US", { month, timeZone: "UTC" });

const DATE_FIELDS: Record<string, (date: Date) => string> = {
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
  ss: (date) => padded(date.getUTCSeconds()),
};
const DATE_FIELD = new RegExp(Object.keys(DATE_FIELDS).join("|"), "g");

export const formatDate = (timestamp: number, format: string): string =>
  format.replace(DATE_FIELD, (field) => DATE_FIELDS[field](new Date(timestamp)));

const DAY_FORMATS = [
  "yyyy-MM-dd",
  "yyyyMMdd",
  ...["d MMMM yyyy", "d MMM yyyy", "dd-MMM-yyyy", "dd-MMM-yy", "MMMM d, yyyy", "MMM d, yyyy"],
  ...[..."/.-"].flatMap((by) =>
    [
      "yyyy MM dd",
      "dd MM yyyy",
      "MM dd yyyy",
      "d M yyyy",
      "M d yyyy",
      "dd MM yy",
      "MM dd yy",
      "d M yy",
      "M d yy",
    ].map((format) => format.replaceAll(" ", by)),
  ),
];
const TIME_FORMATS = [" HH:mm:ss", "THH:mm:ss", "THH:mm:ssZ", " HH:mm", "THH:mm", " H:mm"];

/** The format that gives most of a column's own texts back. */
function dateFormatOf(column: ColumnProfile): string {
  const { values, texts, majorityType } = column;
  const sample = codesWhere(column, (code) => !Number.isNaN(values[code])).subarray(0, SAMPLED_DATES);
  const formats =
    majorityType === "date"
      ? DAY_FORMATS
      : DAY_FORMATS.flatMap((day) => TIME_FORMATS.map((time) => day + time));
  return (
    maxBy(
      formats,
      (format) => sample.filter((code) => formatDate(values[code], format) === texts.at(code)).length,
    ) ?? formats[0]
  );
}

/** Writes what DuckDB gives as the column writes its own values. What is not of its type stays as it is. */
export function notationOf(column: ColumnProfile): (value: string) => string {
  if (isDated(column.majorityType)) {
    const format = dateFormatOf(column);
    return (value) => (Number.isNaN(readTimestamp(value)) ? value : formatDate(readTimestamp(value), format));
  }
  if (!isNumeric(column.majorityType)) return (value) => value;

  const { outlines, decimal = "." } = column;
  const forms = Array.from(codesWhere(outlines)).flatMap((outline) => {
    const form = numberForm(outlines.texts.at(outline), decimal);
    return form
      ? { outline: outlines.texts.at(outline), decimals: form.decimals, rows: outlines.counts[outline] }
      : [];
  });
  const places = new Set(forms.map(({ decimals }) => decimals));
  const [, before = "", after = ""] =
    /^([\p{Sc}\s]*)[^%\p{Sc}]*?(\s*[%\p{Sc}])?$/u.exec(maxBy(forms, ({ rows }) => rows)?.outline ?? "") ?? [];
  return (value) => {
    if (!/^-?\d+(?:\.\d+)?(?:e[-+]?\d+)?$/.test(value)) return value;
    // A column of whole numbers, or of fractions of any length, has no places to round to.
    const number =
      places.size === 1 && !places.has(0)
        ? Big(value).toFixed([...places][0])
        : Big(value)
            .prec(Math.max(15, value.indexOf("."), /\./.test(value) ? 0 : value.length))
            .toFixed();
    return before + number.replace(".", decimal) + after;
  };
}
