import { sum } from "../../basics/lists.ts";
import type { Detection } from "../../findings/detection.ts";
import { timestampOf } from "../../history/naming.ts";
import { DAY } from "../../parse/calendar.ts";
import { Distribution } from "../../profile/distribution.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Role } from "../../profile/roles.ts";
import { codesWhere, rowsWith } from "../../table/column.ts";
import type { Context } from "../layer.ts";
import { judgeFar } from "./absurd.ts";
import { boxFrom, numericDetection } from "./detect.ts";

// Outliers by gaps. Fences alone flag the whole tail of a skewed column, so a value is flagged only if it is
// beyond Tukey's outer fence and also cut off from the rest: by an empty stretch on both the linear and the
// logarithmic scale, by a sudden drop in frequency, or by its sign.

/** With fewer values, the quartiles are too unsteady to measure a gap by. */
const MIN_ROWS = 20;
/** In spreads between the quartiles: how far out a value must lie, and how wide the empty stretch before it must be. */
const FAR = 3;
const GAP = 1;
/** More rows than this beyond a gap are a population of their own. */
const MAX_FAR = 0.1;
/** Stray negatives are at most this share of the rows, and as large as the values at this quantile. */
const STRAY_NEGATIVES = { share: 0.005, quantile: 0.02 };
/** A shorter gap between dates may be seasonal. */
const MIN_DATE_GAP = 366 * DAY;
const LONG_AGO = 3 * MIN_DATE_GAP;
/** Errors seldom repeat or cluster. Far values that do are taken as real, unless they lie this many ranges out. */
const ABSURD = 8;
const MAX_REPEATS = 6;
/** A huddle is this many values, of which the furthest is less than so many times as far out as the nearest. */
const HUDDLE = { values: 6, ratio: 1.5 };
/** Far values that these factors bring into a bulk of one order of magnitude are in another unit, as metres among centimetres. */
const OTHER_UNIT = { factors: [0.001, 0.01, 100, 1000], maxRatio: 10, slack: 1.25 };
/** A much-used value has this many rows, and one in so many of the column's and of the commonest value's. */
const MUCH_USED = { rows: 10, ofColumn: 100, ofCommonest: 8 };
/** The shares of the rows that a core's much-used values must have, and that those between them may have. */
const CORE = { used: 0.4, between: 0.1 };
/** Beyond a cliff, every value is this many times rarer than the one at its edge. */
const CLIFF = 5;
/** Years are scattered when this many lie so long after the usual ones, which reach past the given year. */
const SCATTERED = { years: 6, after: 20, past: 2000 };
/** No year lies between these two, where the earlier ones are slips. */
const EARLY = { before: 1200, next: 1800 };

/** The positions in a distribution of its first and last plausible values. */
type Bulk = readonly [first: number, last: number];

export const canBeFar = ({ role, majorityType, statistics }: ColumnProfile): boolean =>
  statistics !== undefined &&
  (role === "measurement" || role === "year" || (role === "date" && majorityType !== "time"));

/** Auto's outliers: only what is cut off from the rest by a gap, a cliff or a sign. */
export function farValues(context: Context, column: ColumnProfile): Detection[] {
  const clean = context.claims.clean(column);
  const { statistics, role } = column;
  const isShortPeriod = role === "date" && statistics && statistics.max - statistics.min < MIN_DATE_GAP;
  if (column.valid < MIN_ROWS || isShortPeriod) return [];
  const all = new Distribution(column, clean);
  if (all.rows < MIN_ROWS) return [];
  const bulks = bulksOf(all, role, timestampOf(context.until));
  const low = all.values[Math.max(...bulks.map(([first]) => first))];
  const high = all.values[Math.min(...bulks.map(([, last]) => last))];
  const rows = rowsWith(
    clean,
    codesWhere(clean, (code) => column.values[code] < low || column.values[code] > high),
  );
  if (rows.length === 0) return [];
  const box = boxFrom(all, low, high);
  const { faults, doubts } = judgeFar(context, column, all, rows, box);
  const far = {
    column,
    boxOf: () => box,
    phrase: ["is far from the rest", "are far from the rest"],
  } as const;
  return [
    numericDetection({ ...far, rows: faults, importance: "medium" }),
    numericDetection({ ...far, rows: doubts, standing: "note" }),
  ].filter(({ flags }) => flags.rows.length > 0);
}

/** A value is plausible only if it lies in every one of them. */
function bulksOf(all: Distribution, role: Role, now: number): Bulk[] {
  if (role === "year") return [scatteredYears(all), modernYears(all)];
  if (role === "date") {
    const bulk = beforeGaps(all, unscaled, MIN_DATE_GAP);
    const [first, last] = withRealOnes(all, bulk);
    // Among dates of long ago, one in the future is wrong however often it was copied.
    const leapsPastNow = all.values[bulk[1]] < now - LONG_AGO && all.values[bulk[1] + 1] > now;
    return [[first, leapsPastNow ? bulk[1] : last]];
  }
  return [withRealOnes(all, withinCliffs(all)), withRealOnes(all, onBothScales(all)), rightlySigned(all)];
}

const unscaled = (value: number) => value;

const whole = ({ values }: Distribution): Bulk => [0, values.length - 1];

/** Extends the bulk to outer values that look real: they are near it, form a tight cluster, or repeat often. */
function withRealOnes(all: Distribution, [first, last]: Bulk): Bulk {
  const { values } = all;
  const range = values[last] - values[first];
  const looksReal = (edge: number, from: number, to: number) => {
    const distances = [from, to - 1].map((at) => Math.abs(values[at] - values[edge]));
    const [nearest, furthest] = [Math.min(...distances), Math.max(...distances)];
    if (from === to || nearest > ABSURD * range) return false;
    if (areInOtherUnit(values.subarray(from, to), values[first], values[last])) return false;
    const isHuddle = to - from >= HUDDLE.values && furthest < HUDDLE.ratio * nearest;
    const isClose = furthest < range / 4;
    const isRepeated = all.rowsIn(from, to) > MAX_REPEATS * (to - from) && furthest <= ABSURD * range;
    return isClose || isHuddle || isRepeated;
  };
  return [
    looksReal(first, 0, first) ? 0 : first,
    looksReal(last, last + 1, values.length) ? values.length - 1 : last,
  ];
}

function areInOtherUnit(far: Float64Array, low: number, high: number): boolean {
  const { factors, maxRatio, slack } = OTHER_UNIT;
  const fitsAt = (factor: number) =>
    far[0] * factor >= low / slack && far[far.length - 1] * factor <= high * slack;
  return low > 0 && high < maxRatio * low && factors.some(fitsAt);
}

/** Skewed amounts have a long tail on the plain scale, and small ones on the logarithmic. An error is far on both. */
function onBothScales(all: Distribution): Bulk {
  const sizes = [0.1, 0.25, 0.5, 0.75, 0.9]
    .map((share) => Math.abs(all.quantile(share)))
    .filter((size) => size > 0);
  // A column that is half zeros says too little about how large the rest may be.
  if (sizes.length < 3) return whole(all);
  const unit = Math.min(...sizes) / 2;
  const plain = beforeGaps(all, unscaled, 0);
  const logarithmic = beforeGaps(all, (value) => Math.asinh(value / unit), 0);
  return [Math.min(plain[0], logarithmic[0]), Math.max(plain[1], logarithmic[1])];
}

function beforeGaps(all: Distribution, scale: (value: number) => number, minGap: number): Bulk {
  const { values, counts, rows } = all;
  const [low, q1, q3, high] = [0.1, 0.25, 0.75, 0.9].map((share) => scale(all.quantile(share)));
  // Where half the rows share one value, the quartiles say nothing of how far the others range.
  const spread = q3 - q1 || (high - low) / 4;
  if (spread === 0 && minGap === 0) return whole(all);

  /** Walks in from one end while values are far out, and gives the innermost one that a gap cuts off from those beyond. */
  const edgeFrom = (end: number, step: number, quartile: number) => {
    const distance = (at: number) => (quartile - scale(values[at])) * step;
    let [edge, at, beyond] = [end, end, counts[end]];
    while (distance(at) > FAR * spread && beyond <= Math.max(1, MAX_FAR * rows)) {
      at += step;
      const gap = distance(at - step) - distance(at);
      if (gap > Math.max(minGap, GAP * spread, distance(at) / 4)) edge = at;
      beyond += counts[at];
    }
    return edge;
  };
  return [edgeFrom(0, 1, q1), edgeFrom(values.length - 1, -1, q3)];
}

/** A few negatives of ordinary size, in a column that does not otherwise come down to zero. */
function rightlySigned(all: Distribution): Bulk {
  const first = all.indexOf(0);
  const isStray =
    all.rowsIn(0, first) <= STRAY_NEGATIVES.share * all.rows &&
    all.values[first] > 0 &&
    -all.values[first - 1] >= all.quantile(STRAY_NEGATIVES.quantile);
  return [isStray ? first : 0, all.values.length - 1];
}

/** The stretch of much-used values, if they make up the column. */
function coreOf({ counts, rows }: Distribution): Bulk | undefined {
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  const minRows = Math.max(MUCH_USED.rows, rows / MUCH_USED.ofColumn, most / MUCH_USED.ofCommonest);
  const isUsed = (count: number) => count >= minRows;
  const [first, last] = [counts.findIndex(isUsed), counts.findLastIndex(isUsed)];
  const inside = counts.subarray(first, last + 1);
  const used = sum(inside.filter(isUsed));
  const isCore = first >= 0 && used >= CORE.used * rows && sum(inside) - used <= CORE.between * rows;
  return isCore ? [first, last] : undefined;
}

/** A small set of much-used values, such as months, whose counts end in a cliff rather than trailing off. */
function withinCliffs(all: Distribution): Bulk {
  const { values, counts } = all;
  const [first, last] = coreOf(all) ?? [0, 0];
  if (first === last) return whole(all);
  const isCliff = (edge: number, from: number, to: number) => {
    const outer = counts.subarray(from, to);
    const near = outer.filter(
      (_, at) => Math.abs(values[from + at] - values[edge]) <= (values[last] - values[first]) / 2,
    );
    return outer.every((count) => count * CLIFF <= counts[edge]) && sum(near) <= sum(outer) / 3;
  };
  return [
    isCliff(first, 0, first) ? first : 0,
    isCliff(last, last + 1, values.length) ? last : values.length - 1,
  ];
}

/**
 * Flags years scattered over the decades after the usual ones. Early years are not flagged: they are usually
 * real.
 */
function scatteredYears(all: Distribution): Bulk {
  const core = coreOf(all);
  if (!core) return whole(all);
  const lastUsual = all.values[core[1]];
  const laterYears = all.values.length - all.indexOf(lastUsual + SCATTERED.after);
  return laterYears >= SCATTERED.years && lastUsual > SCATTERED.past ? core : whole(all);
}

/** Where nothing lies in the centuries between, a year before the Middle Ages is a count or a slip. */
function modernYears(all: Distribution): Bulk {
  const first = all.indexOf(EARLY.before);
  const isCutOff = all.values[first] >= EARLY.next && all.rowsIn(0, first) <= MAX_FAR * all.rows;
  return [isCutOff ? first : 0, all.values.length - 1];
}
