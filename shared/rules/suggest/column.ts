import { compareTexts } from "../../basics/lists.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import { Distribution } from "../../profile/distribution.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { type CleanColumn, isFew, type Suggestion } from "./clean-column.ts";
import { patternSuggestions } from "./pattern.ts";

const MIN_ROWS = 10;
const MAX_VALUES = 40;
const ROWS_PER_VALUE = 8;
/** A value this many times rarer than any other is a typo, unless there are several such. */
const RARE_RATIO = 10;
const MAX_RARE_VALUES = 2;
/** Next month's largest amount may well be this many times today's. */
const HEADROOM = 10;
const MIN_FOR_RANGE = 50;
const LONGEST_SCALE = 12;
/** A value in fewer rows than this may be a typo, or the first of more to come. */
const MIN_USUAL_ROWS = 3;
/** Values come down to zero by themselves where the lowest few are under this share of the median. */
const NEAR_ZERO = { lowest: 0.02, ofMedian: 1 / 20 };

/** What a careful analyst would demand of one column. `now` is the timestamp that the file stands for. */
export function columnSuggestions(cleanColumn: CleanColumn, now: number): Suggestion[] {
  if (cleanColumn.rows < MIN_ROWS) return [];
  const kinds = [
    presence,
    uniqueness,
    typeSuggestions,
    listSuggestions,
    patternSuggestions,
    rangeSuggestions,
    timeSuggestions,
  ];
  return kinds.flatMap((suggest) => suggest(cleanColumn, now));
}

function presence({ column: { nulls, empties, codes } }: CleanColumn): Suggestion[] {
  return isFew(nulls + empties, codes.length) ? [{ says: "has a value", type: "notNull" }] : [];
}

const hasNoSpaces = ({ texts, codes }: ColumnProfile) =>
  codes.subarray(0, MIN_FOR_RANGE).every((code) => !texts.at(code).includes(" "));

function uniqueness({ column, isKey }: CleanColumn): Suggestion[] {
  const { role, distinct, nulls, codes } = column;
  const filled = codes.length - nulls;
  // Tickers read as names, and are told from those of people by being the key without a single repeat.
  const identifies =
    role === "identifier" ||
    (isKey && distinct === codes.length && role !== "measurement" && hasNoSpaces(column));
  if (!identifies || !isFew(filled - distinct, filled)) return [];
  return [{ says: "is unique", type: nulls === 0 ? "unique" : "uniqueness" }];
}

function typeSuggestions({ column: { type, role }, rows }: CleanColumn): Suggestion[] {
  // A few amounts may all be whole by chance.
  const mayHaveDecimals = type === "integer" && role === "measurement" && rows < MIN_FOR_RANGE;
  const dataType = mayHaveDecimals ? "decimal" : type;
  return type === "text" ? [] : [{ says: "has the right type", type: "isType", dataType }];
}

/** Only where every value is well established. Values that occur once or twice suggest that there are more to come. */
function listSuggestions({ column, clean, codes, rows }: CleanColumn): Suggestion[] {
  const isListable = column.majorityType === "text" && (column.role === "category" || column.role === "code");
  if (!isListable || codes.length > MAX_VALUES || rows < ROWS_PER_VALUE * codes.length) return [];
  const usual = [...codes].filter((code) => clean.counts[code] >= MIN_USUAL_ROWS);
  const rareValues = codes.length - usual.length;
  const standApart =
    rareValues <= MAX_RARE_VALUES && usual.every((code) => clean.counts[code] >= 2 * RARE_RATIO);
  // One value throughout is likely the file's own, such as its month or its branch.
  if (usual.length < 2 || (rareValues > 0 && !standApart)) return [];
  const values = usual.map((code) => column.texts.at(code)).sort(compareTexts);
  return [{ says: "is a known value", type: "expectedValues", values }];
}

function rangeSuggestions({ column, clean }: CleanColumn): Suggestion[] {
  if (!isNumeric(column.type) || column.role !== "measurement") return [];
  const all = new Distribution(column, clean);
  const { values, counts, rows } = all;
  const [min, max] = [values[0], values[values.length - 1]];
  const range = (min: number, max: number) => [{ says: "is in range", type: "between", min, max }];
  // A rating is as much used at its ends as anywhere, where a count trails off.
  const isWellUsed = (rowCount: number) => rowCount >= Math.max(MIN_ROWS, rows / values.length / 4);
  const isScale = column.type === "integer" && max - min <= LONGEST_SCALE && values.length > 1;
  if (isScale && isWellUsed(counts[0]) && isWellUsed(counts[counts.length - 1])) return range(min, max);

  const cap = roundUp(HEADROOM * Math.max(max, -min));
  const canCap = rows >= MIN_FOR_RANGE && cap > 0;
  const negatives = all.rowsIn(0, all.indexOf(0));
  // Values that thin out gradually through zero are a tail, and no typos.
  const isTail = negatives > 0 && all.quantile(NEAR_ZERO.lowest) < NEAR_ZERO.ofMedian * all.quantile(0.5);
  const isSigned = isTail || !isFew(negatives, rows);
  if (isSigned) return canCap ? range(-cap, cap) : [];
  const isPositive = rows >= MIN_FOR_RANGE && values[all.indexOf(0)] > 0;
  if (!isPositive) return canCap ? range(0, cap) : [{ says: "is not negative", type: "notNegative" }];
  if (column.type === "integer") return range(1, cap);
  // A range includes its ends, so it cannot say “above 0” of fractions.
  return [
    { says: "is positive", type: "positive" },
    { says: "is of a plausible size", type: "maxValue", value: cap },
  ];
}

/** To the next 1, 2 or 5 times a power of ten. */
function roundUp(value: number): number {
  const exponent = Math.floor(Math.log10(value));
  return [1, 2, 5, 10].map((step) => Number(`${step}e${exponent}`)).find((round) => round >= value) ?? value;
}

function timeSuggestions({ column, codes }: CleanColumn, now: number): Suggestion[] {
  const isPast = isDated(column.type) && codes.every((code) => !(column.values[code] > now));
  return isPast ? [{ says: "is not in the future", type: "notFuture" }] : [];
}
