import { groupBy, maxBy, median } from "../../basics/lists.ts";
import { capitalize, quote } from "../../basics/wording.ts";
import { type Detection, NO_FLAGS } from "../../findings/detection.ts";
import { measurementIn } from "../../history/metrics.ts";
import type { Measurement } from "../../history/run.ts";
import type { Context } from "../layer.ts";
import { isOutside, statusOf } from "./banding.ts";
import { type Metric, type MetricName, metricOf } from "./metrics.ts";
import { type AdaptiveSettings, overrideFor } from "./settings.ts";

/** In half-widths from the band's middle, where each further step of reach begins. */
const REACH_DISTANCES = [1.5, 2, 3, 5];
/** Losing about half the rows fails a run even where the band is wide. */
const FATAL_SHARE = 0.55;
const SHOWN_RUNS = 20;
/**
 * When several metrics of a column leave their bands, only the first of these is reported, as the likeliest
 * cause.
 */
const CAUSES: readonly MetricName[] = ["nulls", "empties", "type", "uniqueness", "mean", "max", "min"];

/** One finding for each metric of the table, and for each column, that is outside its band. */
export function breachedMetrics(
  context: Context,
  settings: AdaptiveSettings,
  measurements: readonly Measurement[],
): Detection[] {
  const breaches = measurements.filter(isOutside).flatMap((measurement) => {
    const metric = metricOf(measurement.metric);
    return metric
      ? { measurement, metric, isFixed: overrideFor(settings, metric.name, measurement.column) !== undefined }
      : [];
  });
  const sharingCause = groupBy(breaches, (breach) =>
    breach.isFixed || breach.measurement.column === undefined ? breach : breach.measurement.column,
  );
  return [...sharingCause.values()].flatMap((group) => {
    const cause = maxBy(group, ({ metric }) => -CAUSES.indexOf(metric.name))?.metric.name;
    // Report only the share furthest from its band.
    const furthest = maxBy(
      group.filter(({ metric }) => metric.name === cause),
      ({ measurement }) => distanceOf(measurement),
    );
    return furthest ? detect(context, furthest.measurement, furthest.metric, furthest.isFixed) : [];
  });
}

/**
 * The distance from the band's middle, in half-widths. An open band is closed at zero or at three times its
 * limit.
 */
function distanceOf({ value, low, high }: Measurement): number {
  const from = low ?? Math.min(0, 2 * (high ?? 0));
  const to = high ?? Math.max(0, 3 * (low ?? 0));
  return Math.abs(value - (from + to) / 2) / ((to - from) / 2);
}

function displayBand({ low, high }: Measurement, { format }: Metric): string {
  if (low === undefined) return `at most ${format(high ?? 0)}`;
  return high === undefined ? `at least ${format(low)}` : `${format(low)} to ${format(high)}`;
}

function detect(
  { past, date }: Context,
  measurement: Measurement,
  metric: Metric & { name: MetricName },
  isFixed: boolean,
): Detection {
  const { value, low, high, column } = measurement;
  const earlier = past.runs.slice(-SHOWN_RUNS).flatMap((run) => {
    const then = measurementIn(run, measurement.metric, column);
    return then
      ? {
          date: run.date,
          value: then.value,
          low: then.low,
          high: then.high,
          isFlagged: statusOf(run, then) === "flagged",
        }
      : [];
  });
  // A row count's band is symmetric on a logarithmic scale, so its middle is the geometric mean.
  const usual =
    Math.sqrt((low ?? 0) * (high ?? 0)) ||
    median(earlier.filter(({ isFlagged }) => !isFlagged).map((point) => point.value));
  const what = column === undefined ? `the ${metric.title}` : `the ${metric.title} in ${quote(column)}`;
  const limits = displayBand(measurement, metric);
  const isLow = low !== undefined && value < low;
  const isRowCount = metric.name === "rowCount";
  return {
    layer: "adaptive",
    kind: metric.name,
    columns: column === undefined ? [] : [column],
    facts: { value, low, high },
    importance: metric.importance,
    reach: 1 + REACH_DISTANCES.filter((step) => distanceOf(measurement) >= step).length,
    dimension: isRowCount ? "volume" : undefined,
    isFatal: (isRowCount && !isFixed && value <= FATAL_SHARE * usual) || undefined,
    flags: NO_FLAGS,
    seen: `${date} ${value}`,
    explain: () => ({
      headline: `${capitalize(what)} is ${isLow ? "lower" : "higher"} than ${isFixed ? "allowed" : "usual"}`,
      example: `: ${metric.format(value)}, where ${isFixed ? "the plan allows" : "earlier runs lead one to expect"} ${limits}.`,
      evidence: {
        kind: "band",
        label: capitalize(metric.title),
        points: [...earlier, { date, value, low, high, isFlagged: true }],
      },
    }),
  };
}
