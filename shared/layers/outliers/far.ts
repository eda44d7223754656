import type { Detection } from "../../findings/detection.ts";
import { DAY } from "../../parse/calendar.ts";
import { Distribution } from "../../profile/distribution.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere, type Grouping, rowsWith } from "../../table/column.ts";
import { numericDetection } from "./detect.ts";

const LEAST_ROWS = 20;
/** In spreads between the quartiles: how far out a value must lie, and how wide the empty stretch before it must be. */
const FAR = 3;
const GAP = 1;
/** More rows than this beyond a gap are a population of their own. */
const MOST_FAR = 0.08;
const MOST_NEGATIVE = 0.005;
const LEAST_DATE_GAP = 366 * DAY;

/** The positions in a distribution of its first and last plausible values. */
type Bulk = readonly [first: number, last: number];

/** Auto's outliers: only what is cut off from the rest by a gap, a cliff or a sign. */
export function farValues(column: ColumnProfile, sound: Grouping): Detection | undefined {
  const { statistics, role } = column;
  if (
    !statistics ||
    column.valid < LEAST_ROWS ||
    (role === "date" && statistics.max - statistics.min < LEAST_DATE_GAP)
  )
    return undefined;
  const all = new Distribution(column, sound);
  if (all.rows < LEAST_ROWS) return undefined;
  const bulks =
    role === "date"
      ? [beforeGaps(all, (moment) => moment, LEAST_DATE_GAP)]
      : [withinCliffs(all), onBothScales(all), rightlySigned(all)];
  const low = all.values[Math.max(...bulks.map(([first]) => first))];
  const high = all.values[Math.min(...bulks.map(([, last]) => last))];
  const rows = rowsWith(
    sound,
    codesWhere(sound, (code) => column.values[code] < low || column.values[code] > high),
  );
  if (rows.length === 0) return undefined;
  const box = {
    label: "",
    q1: all.quantile(0.25),
    median: all.quantile(0.5),
    q3: all.quantile(0.75),
    low,
    high,
  };
  const detection = numericDetection({
    column,
    rows,
    boxOf: () => box,
    claim: ["is far from the rest", "are far from the rest"],
  });
  return detection;
}

const whole = ({ values }: Distribution): Bulk => [0, values.length - 1];

/** Skewed amounts have a long tail on the plain scale, and small ones on the logarithmic. An error is far on both. */
function onBothScales(all: Distribution): Bulk {
  const sizes = [0.1, 0.25, 0.5, 0.75, 0.9]
    .map((share) => Math.abs(all.quantile(share)))
    .filter((size) => size > 0);
  if (sizes.length < 2) return whole(all);
  const unit = Math.min(...sizes) / 2;
  const plain = beforeGaps(all, (value) => value, 0);
  const logarithmic = beforeGaps(all, (value) => Math.asinh(value / unit), 0);
  return [Math.min(plain[0], logarithmic[0]), Math.max(plain[1], logarithmic[1])];
}

function beforeGaps(all: Distribution, scale: (value: number) => number, leastGap: number): Bulk {
  const { values, rows } = all;
  const [low, q1, q3, high] = [0.1, 0.25, 0.75, 0.9].map((share) => scale(all.quantile(share)));
  // Where half the rows share one value, the quartiles say nothing of how far the others range.
  const spread = Math.max(q3 - q1, (high - low) / 4);
  if (spread === 0) return whole(all);
  const gapAfter = (at: number) => scale(values[at + 1]) - scale(values[at]);
  const isGap = (at: number, reach: number) => gapAfter(at) > Math.max(leastGap, GAP * spread, reach / 4);

  let [first, last] = whole(all);
  for (let at = last, beyond = 0; scale(values[at]) > q3 + FAR * spread; at--) {
    beyond += all.counts[at];
    if (beyond > Math.max(1, MOST_FAR * rows)) break;
    if (isGap(at - 1, scale(values[at - 1]) - q3)) last = at - 1;
  }
  for (let at = 0, beyond = 0; scale(values[at]) < q1 - FAR * spread; at++) {
    beyond += all.counts[at];
    if (beyond > Math.max(1, MOST_FAR * rows)) break;
    if (isGap(at, q1 - scale(values[at + 1]))) first = at + 1;
  }
  return [first, last];
}

/** A few negatives of ordinary size, in a column that does not otherwise come down to zero. */
function rightlySigned(all: Distribution): Bulk {
  const first = all.indexOf(0);
  const negatives = all.rowsIn(0, first);
  const isStray =
    negatives <= MOST_NEGATIVE * all.rows &&
    all.values[first] > 0 &&
    -all.values[first - 1] >= all.quantile(0.02);
  return [isStray ? first : 0, all.values.length - 1];
}

/** A small set of much-used values, such as months, whose counts end in a cliff rather than trailing off. */
function withinCliffs(all: Distribution): Bulk {
  const { values, counts, rows } = all;
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  const isUsed = (count: number) => count >= Math.max(10, rows / 100, most / 8);
  const [first, last] = [counts.findIndex(isUsed), counts.findLastIndex(isUsed)];
  const inside = counts.subarray(first, last + 1);
  if (first < 0 || first === last || inside.filter(isUsed).reduce((a, b) => a + b) < 0.5 * rows)
    return whole(all);

  const span = values[last] - values[first];
  const isCliff = (edge: number, from: number, to: number) => {
    const strays = counts.subarray(from, to);
    const near = strays.filter((_, at) => Math.abs(values[from + at] - values[edge]) <= span / 2);
    const nearRows = near.reduce((a, b) => a + b, 0);
    return strays.every((count) => count * 5 <= counts[edge]) && nearRows <= all.rowsIn(from, to) / 3;
  };
  const unusedInside = all.rowsIn(first, last + 1) - inside.filter(isUsed).reduce((a, b) => a + b);
  if (unusedInside > 0.1 * rows) return whole(all);
  return [
    isCliff(first, 0, first) ? first : 0,
    isCliff(last, last + 1, values.length) ? last : values.length - 1,
  ];
}
