import Big from "big.js";
import { maxBy, sum } from "../basics/lists.ts";
import { type DecimalMark, EXACT_DIGITS, quantityForm } from "../parse/number.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import { isDated, isNumeric } from "../parse/types.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { unitsOf } from "../profile/units.ts";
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
const AROUND_NUMBER = /^((?:\p{L}+\.?)?[\p{Sc}\s]*)[^%\p{Sc}]*?(\s*(?:[%\p{Sc}]|\p{L}+\.?))?$/u;
/** Below this, a number is what a double leaves of a zero. */
const NOISE = 1e-9;

type Writer = (value: string, row: number) => string;

/**
 * Writes what DuckDB gives for a row as the column writes its own values. What is not of its type stays as it is, and
 * so does a cell that has that value already. The `sample` is some of the values to come.
 */
export function notationOf(
  column: ColumnProfile,
  sample: readonly string[],
  usualMark?: DecimalMark,
): Writer {
  const { majorityType, values, codes, texts } = column;
  if (!isDated(majorityType) && !isNumeric(majorityType)) return (value) => value;
  const [read, write] = isDated(majorityType)
    ? [readTimestamp, dateWriter(column)]
    : [readPlainNumber, numberWriter(column, sample, column.decimal ?? usualMark ?? ".")];
  return (value, row) => {
    const quantity = read(value);
    if (Number.isNaN(quantity)) return value;
    // Long integers that differ may be the same double.
    const isHeld = values[codes[row]] === quantity && Math.abs(quantity) < 2 ** 53;
    return isHeld ? texts.at(codes[row]) : write(value, row);
  };
}

/** Digits after a leading zero are a code, and no number. */
const readPlainNumber = (value: string) => (PLAIN_NUMBER.test(value) ? Number(value) : Number.NaN);

function dateWriter(column: ColumnProfile): Writer {
  const format = dateFormatOf(column);
  // A day has no zone, and its midnight in UTC is another day in half the world.
  return (value) =>
    column.hasZone && !value.includes(":") ? value : formatDate(readTimestamp(value), format);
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

function numberWriter(column: ColumnProfile, sample: readonly string[], mark: DecimalMark): Writer {
  const { outlines, texts, codes, values } = column;
  const forms = Array.from(codesWhere(outlines)).flatMap((code) => {
    const outline = outlines.texts.at(code);
    const form = quantityForm(outline, mark);
    return form ? { outline, code, decimals: form.decimals, rows: outlines.counts[code] } : [];
  });
  const places = placesOf(forms, sample);
  const separator = thousandsSeparatorOf(forms, mark);
  const commonest = Math.max(0, outlines.ofCode.indexOf(maxBy(forms, ({ rows }) => rows)?.code ?? 0));
  const unitOf = unitsOf(column);
  // An amount keeps its currency, whatever the others have.
  const hasCurrency = (code: number) =>
    !Number.isNaN(values[code]) && !["", "%"].includes(unitOf?.(code) ?? "");
  const signsOf = (code: number) => AROUND_NUMBER.exec(texts.at(code).replace(/^[-−(]|\)$/g, "")) ?? [];
  const usualSigns = signsOf(commonest);
  return (value, row) => {
    const [, before = "", after = ""] = hasCurrency(codes[row]) ? signsOf(codes[row]) : usualSigns;
    const [whole, ...fraction] = (places ? Big(value).toFixed(places) : withoutNoise(value)).split(".");
    const number = [whole.replace(/\B(?=(?:\d{3})+$)/g, separator), ...fraction].join(mark);
    return (before + number + after).replace(/^(\p{Sc})-/u, "-$1");
  };
}

/** The decimal places that all of a column's numbers have, unless they would make zeros of most new ones. */
function placesOf(forms: { decimals: number }[], sample: readonly string[]): number | undefined {
  const [places, ...others] = new Set(forms.map(({ decimals }) => decimals));
  const sizes = sample.map((value) => Math.abs(Number(value))).filter((size) => size > NOISE);
  const isWiped = sizes.filter((size) => size < 0.5 * 10 ** -places).length > sizes.length / 2;
  return others.length === 0 && !isWiped ? places : undefined;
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
