import { compareTexts } from "../../basics/lists.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import { Distribution } from "../../profile/distribution.ts";
import { patternIdeas } from "./pattern.ts";
import { type Idea, isFew, type Study } from "./study.ts";

const LEAST_ROWS = 10;
const MOST_VALUES = 40;
const ROWS_PER_VALUE = 8;
/** A value this many times rarer than any other is a slip, unless there are several such. */
const STRAY_RATIO = 10;
const MOST_STRAYS = 2;
/** Next month's largest amount may well be this many times today's. */
const HEADROOM = 10;
const LEAST_FOR_RANGE = 50;
const LONGEST_SCALE = 12;
/** A value in fewer rows than this may be a slip, or the first of more to come. */
const LEAST_USUAL_ROWS = 3;
/** Values come down to zero by themselves where the lowest few are under this share of the median. */
const NEAR_ZERO = { lowest: 0.02, ofMedian: 1 / 20 };

/** What a careful analyst would demand of one column. `now` is the moment that the file stands for. */
export function columnIdeas(study: Study, now: number): Idea[] {
  if (study.rows < LEAST_ROWS) return [];
  const kinds = [presence, uniqueness, typeIdeas, listIdeas, patternIdeas, rangeIdeas, timeIdeas];
  return kinds.flatMap((ideas) => ideas(study, now));
}

function presence({ column: { nulls, empties, codes } }: Study): Idea[] {
  return isFew(nulls + empties, codes.length) ? [{ says: "has a value", type: "notNull" }] : [];
}

function uniqueness({ column: { role, distinct, nulls, codes } }: Study): Idea[] {
  const filled = codes.length - nulls;
  if (role !== "identifier" || !isFew(filled - distinct, filled)) return [];
  return [{ says: "is unique", type: nulls === 0 ? "unique" : "uniqueness" }];
}

function typeIdeas({ column: { type, role }, rows }: Study): Idea[] {
  // A few amounts may all be whole by chance.
  const mayHaveDecimals = type === "integer" && role === "measurement" && rows < LEAST_FOR_RANGE;
  const dataType = mayHaveDecimals ? "decimal" : type;
  return type === "text" ? [] : [{ says: "has the right type", type: "isType", dataType }];
}

/** Only where every value is well established. Values that occur once or twice suggest that there are more to come. */
function listIdeas({ column, sound, codes, rows }: Study): Idea[] {
  const isListable = column.leaning === "text" && (column.role === "category" || column.role === "code");
  if (!isListable || codes.length > MOST_VALUES || rows < ROWS_PER_VALUE * codes.length) return [];
  const usual = [...codes].filter((code) => sound.counts[code] >= LEAST_USUAL_ROWS);
  const strays = codes.length - usual.length;
  const standApart = strays <= MOST_STRAYS && usual.every((code) => sound.counts[code] >= 2 * STRAY_RATIO);
  // One value throughout is likely the file's own, such as its month or its branch.
  if (usual.length < 2 || (strays > 0 && !standApart)) return [];
  const values = usual.map((code) => column.texts.at(code)).sort(compareTexts);
  return [{ says: "is a known value", type: "expectedValues", values }];
}

function rangeIdeas({ column, sound }: Study): Idea[] {
  if (!isNumeric(column.type) || column.role !== "measurement") return [];
  const all = new Distribution(column, sound);
  const { values, counts, rows } = all;
  const [least, most] = [values[0], values[values.length - 1]];
  const range = (min: number, max: number) => [{ says: "is in range", type: "between", min, max }];
  // A rating is as much used at its ends as anywhere, where a count trails off.
  const isWellUsed = (rowCount: number) => rowCount >= Math.max(LEAST_ROWS, rows / values.length / 4);
  const isScale = column.type === "integer" && most - least <= LONGEST_SCALE && values.length > 1;
  if (isScale && isWellUsed(counts[0]) && isWellUsed(counts[counts.length - 1])) return range(least, most);

  const cap = roundUp(HEADROOM * Math.max(most, -least));
  const canCap = rows >= LEAST_FOR_RANGE && cap > 0;
  const negatives = all.rowsIn(0, all.indexOf(0));
  // Values that thin out gradually through zero are a tail, and no slips.
  const isTail = negatives > 0 && all.quantile(NEAR_ZERO.lowest) < NEAR_ZERO.ofMedian * all.quantile(0.5);
  const isSigned = isTail || !isFew(negatives, rows);
  if (isSigned) return canCap ? range(-cap, cap) : [];
  const isPositive = rows >= LEAST_FOR_RANGE && values[all.indexOf(0)] > 0;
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

function timeIdeas({ column, codes }: Study, now: number): Idea[] {
  const isPast = isDated(column.type) && codes.every((code) => !(column.values[code] > now));
  return isPast ? [{ says: "is not in the future", type: "notFuture" }] : [];
}
