import { indices, resized } from "../basics/indices.ts";
import type { Grouping } from "../table/column.ts";
import { Distribution } from "./distribution.ts";
import type { ColumnParse } from "./parse-column.ts";

export type Statistics = Record<"min" | "q1" | "median" | "q3" | "max" | "mean", number>;

/** Further digits of a mean are the rounding of its sum. */
const MEAN_DIGITS = 13;
const QUARTILES = [0.25, 0.5, 0.75];
const MAX_BINS = 4096;

/** Exact statistics over a column's valid values, if it has any that can be ordered. */
export function statisticsOf(
  { type, values, valid }: ColumnParse,
  { counts }: Grouping,
): Statistics | undefined {
  if (valid === 0 || type === "boolean") return undefined;
  let [min, max, mean, lost] = [Infinity, -Infinity, 0, 0];
  for (let code = 1; code < values.length; code++) {
    const value = values[code];
    if (Number.isNaN(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    // Neumaier's sum carries along what each addition loses, so the order of the rows makes no difference.
    const part = value * (counts[code] / valid);
    const next = mean + part;
    lost += Math.abs(mean) >= Math.abs(part) ? mean - next + part : part - next + mean;
    mean = next;
  }
  mean += lost;
  // Where large values cancel out, what is left may be nothing but rounding.
  const isRounding = Math.abs(mean) < Math.max(-min, max) * Number.EPSILON;
  const coarse = exactNearQuartiles({ values, counts, valid }, min, max);
  const [q1, median, q3] = QUARTILES.map((share) => coarse.interpolated(share));
  return { min, q1, median, q3, max, mean: isRounding ? 0 : Number(mean.toPrecision(MEAN_DIGITS)) };
}

/** Only the values near a quartile need sorting. Elsewhere one value stands for all in its bin. */
function exactNearQuartiles(
  { values, counts, valid }: Pick<ColumnParse, "values" | "valid"> & Pick<Grouping, "counts">,
  min: number,
  max: number,
): Distribution {
  const last = Math.min(MAX_BINS, values.length);
  // Halves, since the whole range may be too large for a double.
  const binOf = (value: number) => Math.floor(last * ((value / 2 - min / 2) / (max / 2 - min / 2))) || 0;
  const [standIns, rows] = [new Float64Array(last + 1), new Int32Array(last + 1)];
  for (let code = 1; code < values.length; code++) {
    if (Number.isNaN(values[code])) continue;
    const bin = binOf(values[code]);
    standIns[bin] = values[code];
    rows[bin] += counts[code];
  }
  const ranks = QUARTILES.map((share) => share * (valid - 1));
  for (let bin = 0, below = 0; bin <= last; bin++) {
    const [first, next] = [below, below + rows[bin]];
    if (ranks.some((rank) => rank > first - 1 && rank < next)) rows[bin] = 0;
    below = next;
  }
  const near = indices(
    values.length,
    (code) => !Number.isNaN(values[code]) && rows[binOf(values[code])] === 0,
  );
  const both = {
    values: resized(standIns, last + 1 + near.length),
    counts: resized(rows, last + 1 + near.length),
  };
  for (let at = 0; at < near.length; at++) {
    both.values[last + 1 + at] = values[near[at]];
    both.counts[last + 1 + at] = counts[near[at]];
  }
  return new Distribution(both, both);
}
