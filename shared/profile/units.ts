import { countBy } from "../basics/lists.ts";
import { codesWhere } from "../table/column.ts";
import type { TypedColumn } from "./typing.ts";

const UNIT = /%|\p{L}*\p{Sc}|\p{L}{2,}/u;

/** The percent sign or currency that stands with each number of a column, by code. Undefined if none has any. */
export function unitsOf({ outlines, texts }: TypedColumn): ((code: number) => string) | undefined {
  const unitIn = (text: string) => UNIT.exec(text)?.[0] ?? "";
  const byOutline = outlines.texts.all().map((outline) => (outline.includes("0") ? unitIn(outline) : ""));
  const isWord = byOutline.map((unit) => /[Xx]/.test(unit));
  if (!byOutline.some(Boolean)) return undefined;
  return (code) =>
    isWord[outlines.ofCode[code]] ? unitIn(texts.at(code)) : byOutline[outlines.ofCode[code]];
}

/** The units of a column's numbers with their rows, commonest first. A bare number has the unit "". */
export function rowsByUnit(column: TypedColumn): [unit: string, rows: number][] {
  const unitOf = unitsOf(column);
  if (!unitOf) return [["", column.valid]];
  const numbers = codesWhere(column, (code) => !Number.isNaN(column.values[code]));
  return countBy(numbers, unitOf, (code) => column.counts[code]);
}
