import { formatNumber } from "../basics/wording.ts";
import { elapsedTime, isoDate, isoTimestamp } from "../parse/calendar.ts";
import { isNumeric } from "../parse/types.ts";
import type { Conventions } from "./parse-column.ts";
import type { Role } from "./roles.ts";
import type { Typing } from "./typing.ts";

type Typed = Pick<Typing, "majorityType" | "hasZone">;

/** A typed value as programs expect it: a plain number, or ISO 8601. */
export function plainValue({ majorityType, hasZone }: Typed, value: number): number | string {
  if (majorityType === "date") return isoDate(value);
  if (majorityType === "time") return elapsedTime(value);
  if (majorityType === "timestamp") return isoTimestamp(value) + (hasZone ? "Z" : "");
  return majorityType === "boolean" ? String(value === 1) : Number(value.toPrecision(15));
}

/** A value as a key. pandas writes the id 1029 as `1029.0` where its column has gaps. `02` is 2 only where it is declared a number. */
export function asKey({ type, majorityType }: Pick<Typing, "type" | "majorityType">, text: string): string {
  if (type === "integer") return text.replace(/^0+(?=\d)/, "");
  return majorityType === "decimal" ? text.replace(/^(\d+)\.0$/, "$1") : text;
}

/** Years, postcodes and ids are names written in digits, so their thousands are not set apart. */
export const isLabel = ({ role }: { role?: Role }): boolean =>
  role === "year" || role === "code" || role === "identifier";

export const formatUngrouped = (value: number): string => formatNumber(value).replaceAll(",", "");

export const displayNumber = (column: { role?: Role }, value: number): string =>
  isLabel(column) ? formatUngrouped(value) : formatNumber(value);

/** A typed value inside a sentence. */
export const displayValue = (column: Typed & { role?: Role }, value: number): string =>
  isNumeric(column.majorityType)
    ? displayNumber(column, value)
    : String(plainValue(column, Math.round(value / 1000) * 1000)).replace("T", " ");

export const DATE_ORDER_NAMES = { mdy: "month first", dmy: "day first", ymd: "year first" };
const MARK_NAMES = { ".": "with a decimal point", ",": "with a decimal comma" };

/** A column's date order or else its decimal mark, in words. */
export const wayOfReading = ({ dateOrder, decimal = "." }: Partial<Conventions>): string =>
  dateOrder ? DATE_ORDER_NAMES[dateOrder] : MARK_NAMES[decimal];
