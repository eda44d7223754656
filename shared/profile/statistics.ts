import { resized } from "../basics/indices.ts";
import type { Grouping } from "../table/column.ts";
import { countsBy, markedCodes } from "../table/column.ts";
import { NULL } from "../table/string-dictionary.ts";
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
  { counts }: Pick<Grouping, "counts">,
): Statistics | undefined {
  if (valid === 0 || type === "boolean") return undefined;
  const [min, max, total, lost] = rangeAndMean(values, counts, valid);
  const mean = total + lost;
  // Where large values cancel out, what is left may be nothing but rounding.
  const isRounding = Math.abs(mean) < Math.max(-min, max) * Number.EPSILON;
  const coarse = exactNearQuartiles({ values, counts, valid }, min, max);
  const [q1, median, q3] = QUARTILES.map((share) => coarse.interpolated(share));
  return { min, q1, median, q3, max, mean: isRounding ? 0 : Number(mean.toPrecision(MEAN_DIGITS)) };
}

/** Neumaier's sum carries along what each addition loses, so the order of the rows makes no difference. */
function rangeAndMean(values: Float64Array, counts: Int32Array, valid: number): number[] {
  let [min, max, mean, lost] = [Infinity, -Infinity, 0, 0];
  for (let code = 1; code < values.length; code++) {
    const value = values[code];
    if (Number.isNaN(value)) continue;
    if (value < min) min = value;
    if (value > max) max = value;
    const part = value * (counts[code] / valid);
    const next = mean + part;
    lost += Math.abs(mean) >= Math.abs(part) ? mean - next + part : part - next + mean;
    mean = next;
  }
  return [min, max, mean, lost];
}

/** Only the values near a quartile need sorting. Elsewhere one value stands for all in its bin. */
function exactNearQuartiles(
  { values, counts, valid }: Pick<ColumnParse, "values" | "valid"> & Pick<Grouping, "counts">,
  min: number,
  max: number,
): Distribution {
  const standIns = new Float64Array(Math.min(MAX_BINS, values.length) + 2).fill(Number.NaN);
  const binOfCode = binned(values, min, max, standIns);
  const rows = countsBy(binOfCode, standIns.length, counts).fill(0, NULL, NULL + 1);
  const ranks = QUARTILES.map((share) => share * (valid - 1));
  const isNear = new Uint8Array(rows.length);
  for (let bin = 1, below = 0; bin < rows.length; below += rows[bin++])
    isNear[bin] = Number(ranks.some((rank) => rank > below - 1 && rank < below + rows[bin]));
  const near = markedCodes(binOfCode, isNear);
  const both = {
    values: resized(standIns, rows.length + near.length),
    counts: resized(
      rows.map((count, bin) => (isNear[bin] ? 0 : count)),
      rows.length + near.length,
    ),
  };
  for (const [at, code] of near.entries()) {
    both.values[rows.length + at] = values[code];
    both.counts[rows.length + at] = counts[code];
  }
  return new Distribution(both, both);
}

/** The bin of each value from 1, with 0 for none. Each bin gets one of its values as a stand-in. */
function binned(values: Float64Array, min: number, max: number, standIns: Float64Array): Int32Array {
  const bins = new Int32Array(values.length);
  const last = standIns.length - 2;
  // Halves, since the whole range may be too large for a double.
  const scale = last / (max / 2 - min / 2);
  for (let code = 1; code < values.length; code++) {
    if (Number.isNaN(values[code])) continue;
    bins[code] = 1 + (Math.min(last, (values[code] / 2 - min / 2) * scale) | 0);
    standIns[bins[code]] = values[code];
  }
  return bins;
}
