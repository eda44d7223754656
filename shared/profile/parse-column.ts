import { sum } from "../basics/lists.ts";
import { fromSerial, midnight, shift } from "../parse/calendar.ts";
import { type DecimalMark, quantityForm } from "../parse/number.ts";
import type { Reader } from "../parse/reader.ts";
import {
  type DateOrder,
  FIRST_SHORT_YEAR,
  readCompactDate,
  timeReader,
  timestampForm,
} from "../parse/timestamp.ts";
import { type ColumnType, isDated } from "../parse/types.ts";
import { readBoolean } from "../parse/words.ts";
import type { StringDictionary } from "../table/string-dictionary.ts";
import type { OutlinedTexts } from "./basic.ts";
import { namesBirth, namesEnd } from "./names.ts";

/** What a number or date may leave ambiguous. */
export interface Conventions {
  decimal: DecimalMark;
  dateOrder: DateOrder;
}

/** A column read as one type. */
export interface ColumnParse extends Partial<Conventions> {
  type: ColumnType;
  /** By code: the number, the timestamp in milliseconds, or 1 and 0 for true and false. NaN where it does not read. */
  values: Float64Array;
  /** The rows that read. */
  valid: number;
  /** The rows among them that a number would not keep whole, such as `007`. */
  codeLike: number;
  hasZone: boolean;
}

export interface ParseOptions {
  minValid?: number;
  /** The type is given, so numbers may stand for dates and booleans. */
  isKnown?: boolean;
}

interface Form {
  read: Reader;
  /** The narrowest type that holds such values. */
  type: ColumnType;
  /** What such values say of the column's conventions. */
  shows?: Partial<Conventions>;
  isCode?(text: string): boolean;
  hasZone?: boolean;
  hasShortYear?: boolean;
}

/** However far back a column runs, `29` stays 2029. */
const EARLIEST_SHORT_YEAR = 30;
/** A column with no year between these looks back, since plans that far ahead have nearer dates too. Loans need not. */
const [PRESENT_SHORT_YEAR, FAR_SHORT_YEAR] = [20, 40];
/** `1E5` and `5.`, which could as well be a code and a numbering. */
const TERSE_NUMBER = /^[-+]?0+(?:\.|\.?[Xx]0{1,3})$/;
const COMPACT_DATE = /^\s*0{8}\s*$/;
const SERIAL_DATE = /^\s*0{5}(?:[.,]0+)?\s*$/;

/** Numbers that stand for something else, in a column that is known to hold that. */
function numericForm(outline: string, type: ColumnType): Form | undefined {
  if (type === "boolean" && outline.trim() === "0")
    return { type, read: (text) => (Number(text) <= 1 ? Number(text) : Number.NaN) };
  if (type === "decimal" && TERSE_NUMBER.test(outline))
    return { type, read: (text) => (Number.isFinite(Number(text)) ? Number(text) : Number.NaN) };
  if (!isDated(type)) return undefined;
  if (COMPACT_DATE.test(outline)) return { type: "date", read: readCompactDate };
  const isWhole = !/[.,]/.test(outline);
  if (!SERIAL_DATE.test(outline) || (type === "date" && !isWhole)) return undefined;
  return { type: isWhole ? "date" : type, read: (text) => fromSerial(Number(text.replace(",", "."))) };
}

function formOf(outline: string, type: ColumnType, { decimal, dateOrder }: Conventions): Form | undefined {
  if (type === "integer" || type === "decimal") {
    const form = quantityForm(outline, decimal);
    if (!form || (type === "integer" && !form.isWhole)) return undefined;
    return {
      ...form,
      type: form.isWhole ? "integer" : "decimal",
      shows: /[.,]/.test(outline) ? { decimal } : {},
    };
  }
  if (type === "date" || type === "timestamp") {
    const form = timestampForm(outline, dateOrder);
    if (!form || (type === "date" && form.hasTime)) return undefined;
    return {
      ...form,
      type: form.hasTime ? "timestamp" : "date",
      shows: form.needsOrder ? { dateOrder } : {},
    };
  }
  const isWord = type === "boolean" && /^[Xx]{2,5}$/.test(outline.trim());
  const read = type === "time" ? timeReader(outline) : isWord ? readBoolean : undefined;
  return read && { read, type };
}

/**
 * Reads each distinct value once. The result has the narrowest type that fits: asked for decimals, it may find integers.
 * It is undefined when the outlines alone show that fewer than `minValid` rows could read.
 */
export function parseColumn(
  column: OutlinedTexts,
  type: ColumnType,
  conventions: Conventions,
  { minValid = 0, isKnown = false }: ParseOptions = {},
): ColumnParse | undefined {
  const { texts, counts, outlines } = column;
  const forms: (Form | undefined)[] = [undefined];
  let possible = sum(outlines.counts) - column.nulls;
  for (let outline = 1; outline < outlines.texts.size && possible >= minValid; outline++) {
    const text = outlines.texts.at(outline);
    forms[outline] = formOf(text, type, conventions) ?? (isKnown ? numericForm(text, type) : undefined);
    if (!forms[outline]) possible -= outlines.counts[outline];
  }
  if (possible < minValid) return undefined;

  const values = new Float64Array(texts.size).fill(Number.NaN);
  const rows = { valid: new Int32Array(forms.length), codeLike: new Int32Array(forms.length) };
  readValues(texts, counts, outlines.ofCode, forms, values, rows);
  const used = forms.flatMap((form, outline) => (form && rows.valid[outline] > 0 ? form : []));
  if (used.length > 0 && used.every((form) => form.hasShortYear)) settleCentury(values, column.name);
  const isWidest = used.length === 0 || used.some((form) => form.type === type);
  return {
    ...used.reduce((shown, form) => Object.assign(shown, form.shows), {}),
    type: isWidest ? type : used[0].type,
    values,
    valid: sum(rows.valid),
    codeLike: sum(rows.codeLike),
    hasZone: used.some((form) => form.hasZone),
  };
}

/** Fills in the values by code, and the rows by outline. */
function readValues(
  texts: StringDictionary,
  counts: Int32Array,
  outlineOfCode: Int32Array,
  forms: readonly (Form | undefined)[],
  values: Float64Array,
  { valid, codeLike }: Record<"valid" | "codeLike", Int32Array>,
): void {
  for (let code = 1; code < values.length; code++) {
    const outline = outlineOfCode[code];
    const form = forms[outline];
    if (!form) continue;
    const text = texts.at(code);
    values[code] = form.read(text);
    if (Number.isNaN(values[code])) continue;
    valid[outline] += counts[code];
    if (form.isCode?.(text)) codeLike[outline] += counts[code];
  }
}

/** Moves two-digit years into the hundred years that suit their column. */
function settleCentury(timestamps: Float64Array, name: string): void {
  const years = new Set(Array.from(timestamps, (timestamp) => new Date(timestamp).getUTCFullYear() % 100));
  const from = midnight(firstYearOf(years, name), 1, 1);
  const to = shift(from, 100, "year");
  for (const [code, timestamp] of timestamps.entries())
    if (timestamp < from || timestamp >= to)
      timestamps[code] = shift(timestamp, timestamp < from ? 100 : -100, "year");
}

/** Years that run on from 68 to 69 are the 1960s and those before them, as birthdays are, and not the 2060s. */
function firstYearOf(years: ReadonlySet<number>, name: string): number {
  if (namesBirth(name)) return 1900 + EARLIEST_SHORT_YEAR;
  const hasYearNear = (year: number, step: number) =>
    [0, 1, 2, 3, 4].some((at) => years.has(year + step * at));
  const hasPresent = [...years].some((year) => year >= PRESENT_SHORT_YEAR && year < FAR_SHORT_YEAR);
  // Ends that start in our time and never come near the 1990s run on into the future.
  if (namesEnd(name) && hasPresent && !hasYearNear(99, -1) && hasYearNear(FIRST_SHORT_YEAR - 1, -1))
    return 2000;
  let first = namesEnd(name) || hasPresent ? FIRST_SHORT_YEAR : FAR_SHORT_YEAR;
  if (hasYearNear(FIRST_SHORT_YEAR, 1))
    while (first > EARLIEST_SHORT_YEAR && hasYearNear(first - 1, -1)) first--;
  return 1900 + first;
}
