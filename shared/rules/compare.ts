import Big from "big.js";
import { viewOf } from "../basics/bytes.ts";
import { type Operand, operandFrom } from "../expression/operand.ts";
import { isUnparsed } from "../expression/parsed-column.ts";
import { isNumeric } from "../parse/types.ts";
import { exactAt, isLong } from "../profile/exact.ts";
import { type Grouping, groupingOf, take } from "../table/column.ts";
import { DictionaryBuilder } from "../table/dictionary-builder.ts";
import type { Values } from "./params.ts";

/** Doubles that differ by more than this share of their size differ as decimals too. */
const ROUNDING = 1e-12;

/** Whether two numbers are no further apart than the tolerance. Only a close call is worked out in decimals. */
export function isClose(a: number, b: number, tolerance: number, exactGap = () => Big(a).minus(b)): boolean {
  const beyond = Math.abs(a - b) - tolerance;
  if (!Number.isFinite(beyond)) return false;
  const isClear = Math.abs(beyond) > ROUNDING * Math.max(Math.abs(a), Math.abs(b));
  return isClear ? beyond < 0 : exactGap().abs().lte(tolerance);
}

/** Values from a plan, read as a column's type. A number may have the column's decimal comma. */
export function listedAs(values: Values, column: Operand): Operand {
  const hasDecimalComma = isNumeric(column.type) && column.decimal === ",";
  function plain(text: string): string {
    if (hasDecimalComma && /,\d+$/.test(text)) return text.replaceAll(".", "").replace(",", ".");
    return column.type === "integer" ? text.replace(/(?<=^-?\d+)\.0+$/, "") : text;
  }
  return operandFrom(
    values.map((value) => (typeof value === "number" ? Big(value).toFixed() : plain(String(value)))),
    column,
  );
}

/** For columns of one type: by code, a number that equal values share, so that `1.50` meets `1.5`. Null's is 0. */
export function valueKeys(...operands: Operand[]): { keys: Int32Array[]; size: number } {
  const dictionary = new DictionaryBuilder();
  // No text starts with this byte, so a number never meets an invalid value.
  const number = new DataView(Uint8Array.of(0xff, 0, 0, 0, 0, 0, 0, 0, 0).buffer);
  const keys = operands.map((operand) => {
    const { type, texts, values } = operand;
    const bytes = viewOf(texts.bytes);
    return new Int32Array(texts.size).map((_, code) => {
      if (code === 0) return 0;
      if (type === "text" || isUnparsed(operand, code))
        return dictionary.intern(bytes, texts.offsets[code], texts.offsets[code + 1]);
      const exact = isLong(operand, code) && exactAt(operand, code);
      if (exact && !exact.eq(values[code])) return dictionary.internText(exact.toFixed());
      number.setFloat64(1, values[code]);
      return dictionary.intern(number, 0, number.byteLength);
    });
  });
  return { keys, size: dictionary.texts().size };
}

/** A column's rows grouped by value rather than by spelling. */
export function byValue(operand: Operand): Grouping {
  // Serial numbers, the usual case, are plainly all different.
  if (operand.type === "text" || isRising(operand.values)) return operand;
  const { keys, size } = valueKeys(operand);
  return groupingOf(take(operand.codes, keys[0]), size);
}

function isRising(values: Float64Array): boolean {
  for (let code = 2; code < values.length; code++) if (!(values[code] > values[code - 1])) return false;
  return true;
}

/** Whether a code's value is in some rows of another column. */
export function membership(column: Operand, other: Operand, rows?: Int32Array): (code: number) => boolean {
  const { keys, size } = valueKeys(column, other);
  const isPresent = new Uint8Array(size);
  for (const code of rows ? take(rows, other.codes) : other.codes) isPresent[keys[1][code]] = 1;
  return (code) => isPresent[keys[0][code]] === 1;
}

/** For each code, how many of the rows have it. */
export const countsIn = ({ codes, counts }: Grouping, rows: Int32Array): Int32Array =>
  groupingOf(take(rows, codes), counts.length).counts;

export function exactSum(column: Operand, rows: Int32Array): Big {
  return countsIn(column, rows).reduce(
    (total, rowCount, code) => (rowCount > 0 ? total.plus(exactAt(column, code).times(rowCount)) : total),
    Big(0),
  );
}
