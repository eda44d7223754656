import { figure } from "../basics/wording.ts";
import { isoDate, isoTime, isoTimestamp } from "../parse/calendar.ts";
import { isNumeric } from "../parse/types.ts";
import type { Typing } from "./typing.ts";

type Typed = Pick<Typing, "leaning" | "hasZone">;

/** A typed value as programs expect it: a plain number, or ISO 8601. */
export function plainValue({ leaning, hasZone }: Typed, value: number): number | string {
  if (leaning === "date") return isoDate(value);
  if (leaning === "time") return isoTime(value);
  if (leaning === "timestamp") return isoTimestamp(value) + (hasZone ? "Z" : "");
  return leaning === "boolean" ? String(value === 1) : Number(value.toPrecision(15));
}

/** A typed value inside a sentence. */
export const spokenValue = (column: Typed, value: number): string =>
  isNumeric(column.leaning)
    ? figure(value)
    : String(plainValue(column, Math.round(value / 1000) * 1000)).replace("T", " ");
