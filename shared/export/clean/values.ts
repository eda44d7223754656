import Big from "big.js";
import { parseJson } from "../../basics/json.ts";
import { memoize } from "../../basics/lists.ts";
import { isoDate, isoTimestamp } from "../../parse/calendar.ts";
import { EXACT_DIGITS, numberForm } from "../../parse/number.ts";
import { type ColumnType, isDated, isNumeric } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { cellAt, codesWhere } from "../../table/column.ts";

/** A column as a plain table holds it. */
export interface TrueColumn {
  name: string;
  type: ColumnType;
  /** Its texts are lists, as they stood in a file of JSON. */
  isJson: boolean;
  /** Whether a double keeps each of its numbers. */
  fitsDouble: boolean;
  /** Plain numbers and ISO dates, or the text as it is. */
  textAt(row: number): string | null;
  /** The number, the timestamp, or 1 and 0. */
  valueAt(row: number): number;
}

/** What a number or timestamp would not keep: a currency, a percent sign, a zone, or parts of a millisecond. */
export const LOST_IN_NUMBER = /[%\p{Sc}]|[Xx]{2}/u;
const LOST_IN_TIMESTAMP = /:00[.,]0{4}/;

/** A column has its type only if every value reads as that, and loses nothing by it. */
export function trueColumn(column: ColumnProfile): TrueColumn {
  const { name, outlines, values, codes, invalid, hasZone, storedKinds, decimal = "." } = column;
  const used = Array.from(codesWhere(outlines), (outline) => outlines.texts.at(outline));
  const lost = isNumeric(column.type) ? LOST_IN_NUMBER : LOST_IN_TIMESTAMP;
  const isOnly = (kind: string) => storedKinds?.size === 1 && storedKinds.has(kind);
  const isKept =
    invalid === 0 &&
    !hasZone &&
    (!isOnly("string") || isDated(column.type)) &&
    column.type !== "time" &&
    !isCodeInText(column) &&
    (column.type === "text" || !used.some((outline) => lost.test(outline)));
  const type = isKept ? column.type : "text";
  const formOf = memoize((outline: number) => numberForm(outlines.texts.at(outline), decimal));
  const valueAt = (row: number) => values[codes[row]];
  function textAt(row: number): string | null {
    const text = cellAt(column, row);
    if (type === "text" || text === null) return text;
    if (Number.isNaN(valueAt(row))) return null;
    if (isNumeric(type))
      return (
        formOf(outlines.ofCode[codes[row]])
          ?.plain(text)
          .replace(/^(-?)0*(?=\d)|^(-?)(?=\.)/, (_, sign, bare) => sign ?? `${bare}0`) ?? text
      );
    return type === "boolean"
      ? String(valueAt(row) === 1)
      : (type === "date" ? isoDate : isoTimestamp)(valueAt(row));
  }
  const fitsDouble =
    isNumeric(type) &&
    (used.every((outline) => outline.replace(/[^0]/g, "").length <= EXACT_DIGITS) ||
      codes.every((_, row) => isKeptByDouble(textAt(row) ?? "0")));
  const isJson =
    isOnly("array") && codesWhere(column).every((code) => parseJson(column.texts.at(code)) !== undefined);
  return { name, type, isJson, fitsDouble, textAt, valueAt };
}

/** A workbook that stores `8471.10` as text does so to keep its last zero. */
const isCodeInText = (column: ColumnProfile) =>
  column.type === "decimal" &&
  column.hasStoredNumbers === false &&
  codesWhere(column, (code) => /\.\d*0$/.test(column.texts.at(code))).length > 0;

/** A fraction that a program printed from a double has more digits than are exact, and still loses nothing. */
export function isKeptByDouble(number: string): boolean {
  const { c: digits, e: exponent } = Big(number);
  if (exponent >= EXACT_DIGITS && !/e/i.test(number)) return false;
  return (
    digits.length <= EXACT_DIGITS || Big(Number(number).toPrecision(Math.min(100, digits.length))).eq(number)
  );
}
