import Big from "big.js";
import { EXACT_DIGITS, quantityForm } from "../parse/number.ts";
import { isNumeric } from "../parse/types.ts";
import type { TypedColumn } from "./typing.ts";

type Values = Pick<TypedColumn, "type" | "texts" | "values" | "outlines" | "decimal">;

/** The length of `2026-03-01T09:30:00.000001`. A double keeps a timestamp's microseconds, but no more. */
const EXACT_TIMESTAMP_LENGTH = 26;
const FINE_FRACTION = /:\d\d[.,](\d{7,})/;

/** Whether a value may have more digits than its double. */
export const isLong = ({ type, texts }: Values, code: number): boolean =>
  type === "timestamp"
    ? texts.lengthAt(code) > EXACT_TIMESTAMP_LENGTH && FINE_FRACTION.test(texts.at(code))
    : isNumeric(type) && texts.lengthAt(code) > EXACT_DIGITS;

/** A number or a timestamp with every digit that the file gave it. */
export function exactAt({ type, texts, values, outlines, decimal = "." }: Values, code: number): Big {
  if (type === "timestamp") {
    const digits = FINE_FRACTION.exec(texts.at(code))?.[1];
    const fraction = Big(`0.${digits ?? 0}`).times(1000);
    return digits ? fraction.plus(Math.round(values[code] - fraction.toNumber())) : Big(values[code]);
  }
  if (texts.lengthAt(code) <= EXACT_DIGITS) return Big(values[code]);
  const form = quantityForm(outlines.texts.at(outlines.ofCode[code]), decimal);
  return Big(form?.plain(texts.at(code)) ?? values[code]);
}
