import { maxBy } from "../../basics/lists.ts";
import { DAY, midnight } from "../../parse/calendar.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import { type FaultKind, faultsOf } from "./fault.ts";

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

export const placeholder: FaultKind = {
  kind: "placeholder",
  phrase: () => ["stands in for a missing value", "stand in for a missing value"],
  find: ({ column }) => faultsOf([...standInWords(column), ...standInValues(column)]),
};

function standInWords(column: ColumnProfile): number[] {
  const { placeholders, majorityType, texts, outlines, present, role } = column;
  if (majorityType !== "text") return placeholders;
  // If most rows have it, it is the column's normal value.
  const isConvention = (code: number) => column.counts[code] > present;
  const usualOutline = maxBy(codesWhere(outlines), (outline) => outlines.counts[outline]);
  const isLikeTheRest = (code: number) =>
    outlines.ofCode[code] === usualOutline &&
    /^\p{L}{2,3}$/u.test(texts.at(code)) &&
    outlines.counts[outlines.ofCode[code]] - column.counts[code] > present / 2;
  const isAnswer = (code: number) =>
    role === "category" && ANSWERS.test(texts.at(code)) && column.counts[code] >= present / 50;
  const isGivenName = (code: number) => role === "name" && /^(?:Na|Nan|Nat|Nil|Blank)$/.test(texts.at(code));
  return placeholders.filter(
    (code) => !isConvention(code) && !isLikeTheRest(code) && !isAnswer(code) && !isGivenName(code),
  );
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
