import Big from "big.js";
import { maxBy, sum } from "../basics/lists.ts";
import { type DecimalMark, EXACT_DIGITS, quantityForm } from "../parse/number.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import { isDated, isNumeric } from "../parse/types.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { codesWhere } from "../table/column.ts";
import { formatDate, orderOf } from "./date-format.ts";

const SAMPLED_DATES = 40;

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
const TIME_FORMATS = [" HH:mm:ss", "THH:mm:ss", " HH:mm", "THH:mm", " H:mm"];

const PLAIN_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[-+]?\d+)?$/;

/**
 * Writes what DuckDB gives for a row as the column writes its own values. What is not of its type stays as it is, and
 * so does a cell that has that value already.
 */
export function notationOf(
  column: ColumnProfile,
  usualMark?: DecimalMark,
): (value: string, row?: number) => string {
  const { majorityType, values, codes, texts } = column;
  if (!isDated(majorityType) && !isNumeric(majorityType)) return (value) => value;
  const [read, write] = isDated(majorityType)
    ? [readTimestamp, dateWriter(column)]
    : [readPlainNumber, numberWriter(column, column.decimal ?? usualMark ?? ".")];
  return (value, row) => {
    const quantity = read(value);
    if (Number.isNaN(quantity)) return value;
    // Long integers that differ may be the same double.
    const isHeld = row !== undefined && values[codes[row]] === quantity && Math.abs(quantity) < 2 ** 53;
    return isHeld ? texts.at(codes[row]) : write(value);
  };
}

/** Digits after a leading zero are a code, and no number. */
const readPlainNumber = (value: string) => (PLAIN_NUMBER.test(value) ? Number(value) : Number.NaN);

function dateWriter(column: ColumnProfile): (value: string) => string {
  const format = dateFormatOf(column);
  return (value) => formatDate(readTimestamp(value), format);
}

/** The format that gives most of a column's own texts back. */
function dateFormatOf(column: ColumnProfile): string {
  const { values, texts, majorityType, dateOrder, hasZone } = column;
  if (hasZone) return "yyyy-MM-ddTHH:mm:ssZ";
  const sample = codesWhere(column, (code) => !Number.isNaN(values[code])).subarray(0, SAMPLED_DATES);
  // The first of January fits either order.
  const days = DAY_FORMATS.filter((day) => !dateOrder || (orderOf(day) ?? dateOrder) === dateOrder);
  const formats =
    majorityType === "date" ? days : days.flatMap((day) => TIME_FORMATS.map((time) => day + time));
  const fitting = (format: string) =>
    sample.filter((code) => formatDate(values[code], format) === texts.at(code)).length;
  return maxBy(formats, fitting) ?? formats[0];
}

function numberWriter({ outlines, texts }: ColumnProfile, mark: DecimalMark): (value: string) => string {
  const forms = Array.from(codesWhere(outlines)).flatMap((code) => {
    const outline = outlines.texts.at(code);
    const form = quantityForm(outline, mark);
    return form ? { outline, code, decimals: form.decimals, rows: outlines.counts[code] } : [];
  });
  const [places, ...otherPlaces] = new Set(forms.map(({ decimals }) => decimals));
  const commonest = texts.at(
    Math.max(0, outlines.ofCode.indexOf(maxBy(forms, ({ rows }) => rows)?.code ?? 0)),
  );
  const [, before = "", after = ""] =
    /^((?:\p{L}+\.?)?[\p{Sc}\s]*)[^%\p{Sc}]*?(\s*(?:[%\p{Sc}]|\p{L}+\.?))?$/u.exec(commonest) ?? [];
  const separator = thousandsSeparatorOf(forms, mark);
  return (value) => {
    // A column of whole numbers, or of fractions of any length, has no places to round to.
    const number = places > 0 && otherPlaces.length === 0 ? Big(value).toFixed(places) : withoutNoise(value);
    const [whole, ...fraction] = number.split(".");
    return before + [whole.replace(/\B(?=(?:\d{3})+$)/g, separator), ...fraction].join(mark) + after;
  };
}

/** That of most numbers that are large enough to show one. */
function thousandsSeparatorOf(forms: { outline: string; rows: number }[], mark: DecimalMark): string {
  const large = forms.flatMap(({ outline, rows }) => {
    const [, separator] = /0([^0]?)000/.exec(outline.split(mark)[0]) ?? [];
    return separator === undefined ? [] : { separator, rows };
  });
  const rowsWith = (wanted: string) =>
    sum(large.map(({ separator, rows }) => (separator === wanted ? rows : 0)));
  return maxBy(large, ({ separator }) => rowsWith(separator))?.separator ?? "";
}

/** A double's digits after the fifteenth are noise, unless they stand before the point. */
function withoutNoise(value: string): string {
  const number = Big(value);
  return number.prec(Math.max(EXACT_DIGITS, number.e + 1)).toFixed();
}
