import { DAY, midnight } from "../../parse/calendar.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import { rowsIn } from "../../profile/basic.ts";
import { isCoordinate } from "../../profile/kinds.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere, rowsWith } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { TableColumn } from "./fault.ts";
import { type Detector, type Faults, faultsOf } from "./fault.ts";
import { partnersOf } from "./partners.ts";

const STAND_IN_NUMBERS = new Set(
  [
    99, 999, 9999, 99_999, 999_999, 9_999_999, 99_999_999, 999_999_999, 99.9, 999.9, 9999.9, 99.99, 999.99,
  ].flatMap((n) => [n, -n]),
);
const STAND_IN_DAYS = new Set(
  [
    [1, 1, 1],
    [1753, 1, 1],
    [1800, 1, 1],
    [1899, 12, 30],
    [1899, 12, 31],
    [1900, 1, 1],
    [1900, 1, 2],
    [1901, 1, 1],
    [1970, 1, 1],
    [2099, 12, 31],
    [2999, 12, 31],
    [9999, 1, 1],
    [9999, 12, 31],
  ].map(([year, month, day]) => midnight(year, month, day)),
);
const MIN_DATE_GAP = 5 * 366 * DAY;
/** In a category these are real answers, and not placeholders. */
const ANSWERS = /^\s*(?:none|nil|not applicable|blank|empty|missing)\s*$/i;

/** These say that a value is not known yet, which is often all that the sender can say. */
const HONEST = /^\s*(?:unknown|unk|tbd|tba|not available|no data)\s*$/i;
/** A stand-in that this share of a text column has is how the column marks its gaps. */
const CONVENTION_SHARE = 0.02;

export const placeholder: Detector = {
  kind: "placeholder",
  importance: "medium",
  phrase: () => ["stands in for a missing value", "stand in for a missing value"],
  find: (inspected) =>
    new Map([
      ...standInWords(inspected.column),
      ...faultsOf(standInValues(inspected.column).filter((code) => !isNamed(inspected, code))),
      ...faultsOf(fillers(inspected.column)),
      ...faultsOf(nowhere(inspected)),
    ]),
};

/** A code such as 99 is a real one where the column of the codes' names has a name for it alone. */
const isNamed = (where: TableColumn, code: number) =>
  partnersOf(where).some(
    ({ other, usual }) =>
      other.majorityType === "text" &&
      usual[code] !== NULL &&
      !other.placeholders.includes(usual[code]) &&
      other.counts[usual[code]] === where.column.counts[code],
  );

function standInWords(column: ColumnProfile): Faults {
  const { placeholders, majorityType, texts, counts, present, role, nulls, empties } = column;
  if (majorityType !== "text") return faultsOf(placeholders, () => ({ standing: "housekeeping" }));
  const isValue = (code: number) => {
    const text = texts.at(code);
    // If most rows have it, it is the column's normal value.
    if (counts[code] > present || isLikeTheRest(column, code)) return true;
    if (role === "name" && /^(?:Na|Nan|Nat|Nil|None|Blank)$/.test(text)) return true;
    return (
      (ANSWERS.test(text) || HONEST.test(text)) &&
      counts[code] >= Math.min(role === "category" ? 5 : Infinity, CONVENTION_SHARE * present)
    );
  };
  const standIns = placeholders.filter((code) => !isValue(code));
  const isMixed = standIns.length + Number(nulls + empties > 0) > 1;
  const isConvention = !isMixed && rowsIn(column, standIns) >= Math.max(5, CONVENTION_SHARE * present);
  return faultsOf(standIns, () => ({ standing: isConvention ? "note" : "housekeeping" }));
}

/** `NA` among other short codes in capitals is one of them. */
function isLikeTheRest({ outlines, texts, counts, present }: ColumnProfile, code: number): boolean {
  if (!/^\p{L}{2,3}$/u.test(texts.at(code))) return false;
  const isShort = /^\p{Lu}+$/u.test(texts.at(code))
    ? (outline: number) => /^[X0]{1,5}$/.test(outlines.texts.at(outline))
    : (outline: number) => outline === outlines.ofCode[code];
  return rowsIn(outlines, codesWhere(outlines, isShort)) - counts[code] > present / 2;
}

/** A phone number or postcode of nothing but zeros or nines. */
function fillers(column: ColumnProfile): Iterable<number> {
  const hasFillers = column.kind === "phone" || column.kind === "postcode";
  return hasFillers
    ? codesWhere(column, (code) => /^\W*(?:0[\W0]*|9[\W9]{4,})$/.test(column.texts.at(code)))
    : [];
}

/** Latitude and longitude are both 0, which is in the open sea, where a geocoder found nothing. */
function nowhere({ table, column }: TableColumn): Iterable<number> {
  const other =
    isCoordinate(column.kind) && table.columns.find(({ kind }) => isCoordinate(kind) && kind !== column.kind);
  if (!other) return [];
  const zeros = codesWhere(column, (code) => column.values[code] === 0);
  const rows = rowsWith(column, zeros);
  return rows.length < column.present && rows.every((row) => other.values[other.codes[row]] === 0)
    ? zeros
    : [];
}

/** Values such as -999 and 1900-01-01, where they lie well apart from all the real ones. */
function standInValues({ majorityType, values, role, counts, statistics }: ColumnProfile): number[] {
  const known = isDated(majorityType)
    ? STAND_IN_DAYS
    : isNumeric(majorityType)
      ? STAND_IN_NUMBERS
      : undefined;
  if (!known || !statistics || !(known.has(statistics.min) || known.has(statistics.max))) return [];
  const suspects: number[] = [];
  let [least, most, others] = [Infinity, -Infinity, 0];
  for (let code = 1; code < values.length; code++) {
    const value = values[code];
    if (known.has(value)) suspects.push(code);
    else if (!Number.isNaN(value))
      [least, most, others] = [Math.min(least, value), Math.max(most, value), others + 1];
  }
  const minGap = isDated(majorityType) ? MIN_DATE_GAP : most - least;
  const isApart = (code: number) => Math.max(least - values[code], values[code] - most) > minGap;
  const isLoneNegative = (code: number) => role !== "date" && values[code] <= -99 && least >= 0;
  const isRoundPrice = (code: number) => values[code] > 0 && values[code] < 1000 && counts[code] === 1;
  return others > 1
    ? suspects.filter((code) => (isApart(code) && !isRoundPrice(code)) || isLoneNegative(code))
    : [];
}
