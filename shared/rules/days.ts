import type { Operand } from "../expression/operand.ts";
import { DAY, HOUR } from "../parse/calendar.ts";

const OFFSET = /:\d\d.*?([-+])(\d\d):?(\d\d)?\s*$/;

/** The time that a value shows, whatever its offset. An evening in California is not yet the next day. */
export function shownAt({ values, texts, hasZone }: Operand, code: number): number {
  const [, sign, hours = 0, minutes = 0] = (hasZone && OFFSET.exec(texts.at(code))) || [];
  return values[code] + (sign === "-" ? -HOUR : HOUR) * (Number(hours) + Number(minutes) / 60);
}

/** Whether one of two values is a bare date, and the other lies on that day. */
export function isOnSameDay(a: Operand, b: Operand, row: number): boolean {
  if (a.type !== "timestamp") return false;
  const isDate = ({ values, texts, codes }: Operand) =>
    values[codes[row]] % DAY === 0 && !texts.at(codes[row]).includes(":");
  const dayOf = (column: Operand) => Math.floor(shownAt(column, column.codes[row]) / DAY);
  const isNear = Math.abs(a.values[a.codes[row]] - b.values[b.codes[row]]) < 2 * DAY;
  return isNear && (isDate(a) || isDate(b)) && dayOf(a) === dayOf(b);
}
