import { readNumber } from "./number.ts";

/**
 * A number as a person types it, with either decimal mark, or NaN. `1,500` could be read both ways and is taken as
 * Assay prints it, for fifteen hundred.
 */
export function readTypedNumber(typed: string): number {
  const text = typed.trim();
  if (!/^[+-]?[\d.,' ]*\d[.,]?(?:e[+-]?\d+)?$/i.test(text)) return Number.NaN;
  const isGrouped = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+$/.test(text);
  const readings = isGrouped
    ? [readNumber(text, ".")]
    : [Number(text.replace(",", ".")), readNumber(text, "."), readNumber(text, ",")];
  return readings.find(Number.isFinite) ?? Number.NaN;
}
