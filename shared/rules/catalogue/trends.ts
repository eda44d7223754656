import Big from "big.js";
import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { count, formatNumber } from "../../basics/wording.ts";
import {
  defineRule,
  type Judged,
  NO_COLUMNS,
  NOTHING_TO_CHECK,
  one,
  type TableVerdict,
} from "../definition.ts";
import { earlierFigures, type Figure } from "../earlier.ts";
import { displayLimits, isWithinLimits, type Limits, withLimits } from "../params.ts";

const Comparison = z
  .enum(["value", "change", "percent"])
  .describe("Limit the figure itself, its change, or its change in percent");

interface Trend extends Limits {
  comparison: z.infer<typeof Comparison>;
}

const demand = (trend: Trend, baseline: string) =>
  trend.comparison === "value"
    ? `must be ${displayLimits(trend)}`
    : `must change by ${displayLimits(trend, trend.comparison === "percent" ? "%" : "").replace(/^from /, "")} against ${baseline}`;

/** Holds a figure to its limits, or its change from the mean of the last `window` runs that have one. */
function evaluateTrend(
  judged: Judged,
  figure: Figure,
  measured: Big | undefined,
  trend: Trend,
  window: number,
): TableVerdict {
  const { past } = judged;
  if (trend.comparison !== "value" && !past.isKept)
    throw new UserError("It compares with earlier runs, and none are kept. Add --history.");
  if (!measured) return { passes: false, found: "there are no values" };
  const current = { figure: measured.toNumber(), found: `it is ${formatNumber(measured.toNumber())}` };
  if (trend.comparison === "value") return { ...current, passes: isWithinLimits(measured, trend) };

  if (past.runs.length === 0) return { ...current, passes: true };
  const earlier = earlierFigures(judged, figure).slice(-window);
  if (earlier.length === 0) return { ...NOTHING_TO_CHECK, ...current };
  // All is multiplied by the number of runs, so that no division is rounded before the last.
  const total = earlier.reduce((sum, value) => sum.plus(value), Big(0));
  const change = Big(current.figure).times(earlier.length).minus(total);
  const found = `${current.found}, after ${formatNumber(total.toNumber() / earlier.length)}`;
  if (trend.comparison === "change")
    return { ...current, found, passes: isWithinLimits(change.div(earlier.length), trend) };
  const passes = total.eq(0) ? change.eq(0) : isWithinLimits(change.times(100).div(total.abs()), trend);
  return { ...current, found, passes };
}

const AGGREGATES = ["mean", "sum", "min", "max"] as const;

export const metric = defineRule({
  type: "metric",
  title: "A figure stays steady",
  synonyms: ["mean", "average", "trend"],
  about:
    "The column's mean, sum, minimum or maximum is within the limits, or its change since the run before is.",
  dimension: "accuracy",
  weight: 3,
  columns: one("number"),
  params: withLimits({
    aggregate: z.enum(AGGREGATES).default("mean").describe("Figure"),
    comparison: Comparison,
  }),
  needs: () => ({ runs: 1 }),
  sentence: ([column], params) => `the ${params.aggregate} of ${column} ${demand(params, "the run before")}`,
  aggregate: ({ aggregate }) => ({ kind: aggregate === "mean" ? "sum" : aggregate }),
  judge({ figure, rows }, params, judged) {
    const mean = rows > 0 ? figure?.div(rows) : undefined;
    return evaluateTrend(judged, params.aggregate, params.aggregate === "mean" ? mean : figure, params, 1);
  },
});

export const volumetric = defineRule({
  type: "volumetric",
  title: "The row count stays steady",
  synonyms: ["row count"],
  about: "The row count is within the limits, or its change from the mean of the last `window` runs is.",
  dimension: "volume",
  weight: 2,
  columns: NO_COLUMNS,
  params: withLimits({
    comparison: Comparison,
    window: z.int().min(1).max(1000).default(7).describe("Earlier runs to compare with"),
  }),
  needs: ({ window }) => ({ runs: window }),
  sentence: (_, params) => `the row count ${demand(params, `the last ${count(params.window, "run")}`)}`,
  aggregate: () => ({ kind: "rows" }),
  judge: ({ rows }, params, judged) => evaluateTrend(judged, "rowCount", Big(rows), params, params.window),
});
