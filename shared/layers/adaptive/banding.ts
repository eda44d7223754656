import { median } from "../../basics/lists.ts";
import type { Series } from "../../history/baseline/bands.ts";
import type { Point } from "../../history/baseline/levels.ts";
import { type IndexedMetrics, measurementIn } from "../../history/metrics.ts";
import { timestampOf } from "../../history/naming.ts";
import type { PastRun } from "../../history/past.ts";
import type { Measurement } from "../../history/run.ts";
import { DAY } from "../../parse/calendar.ts";
import type { Context } from "../layer.ts";
import { type Metric, type MetricValues, metricOf, type Scale } from "./metrics.ts";
import { type AdaptiveSettings, isWatched, overrideFor } from "./settings.ts";

/** The chances of a false alarm in a run, which together stay under one in twenty. All columns share the second. */
const TABLE_RISK = 0.01;
const COLUMNS_RISK = 0.02;
const RISK_FACTORS = { strict: 5, neutral: 1, lenient: 0.1 };
const EFFECT_SIZE_FACTORS = { strict: 0.5, neutral: 1, lenient: 2 };
const RECENT_VALUES = 3;
const EDGE_MARGIN = 1.25;
const COLLAPSED_SHARE = 1 / 20;

export const isOutside = ({ value, low = -Infinity, high = Infinity }: Measurement): boolean =>
  value < low || value > high;

const valuesOf =
  (run: IndexedMetrics, column?: string): MetricValues =>
  (metric) =>
    (measurementIn(run, metric, column) ?? measurementIn(run, metric))?.value ?? Number.NaN;

/** This run's measurements, each with the band that it is held to, if it is watched and has one. */
export async function withBands(context: Context, settings: AdaptiveSettings): Promise<Measurement[]> {
  const { measurements } = context.metrics;
  const fixed = new Map<Measurement, Pick<Measurement, "low" | "high">>();
  const learning: { measurement: Measurement; metric: Metric }[] = [];
  for (const measurement of measurements) {
    const metric = metricOf(measurement.metric);
    if (!metric || !isWatched(settings, metric.name, measurement.column)) continue;
    const override = overrideFor(settings, metric.name, measurement.column);
    if (override) fixed.set(measurement, { low: override.min, high: override.max });
    else learning.push({ measurement, metric });
  }
  const learnt =
    context.past.runs.length >= settings.learning
      ? await learn(context, settings, learning)
      : collapse(context, learning);
  return measurements.map((measurement) => ({
    ...measurement,
    ...(fixed.get(measurement) ?? withMonthEdges(context, measurement, learnt.get(measurement))),
  }));
}

/** A first or last of the month may be as large as an earlier one was, whether that was flagged or not. */
function withMonthEdges(
  { past, date }: Context,
  { metric }: Measurement,
  band?: { low?: number; high?: number },
) {
  const edgeOf = (when: string) =>
    [0, DAY].findIndex((ahead) => new Date(timestampOf(when) + ahead).getUTCDate() === 1);
  const alike = past.runs.filter((run) => edgeOf(run.date) === edgeOf(date));
  if (
    metric !== "rowCount" ||
    band?.high === undefined ||
    edgeOf(date) < 0 ||
    alike.length > past.runs.length / 2
  )
    return band;
  return { ...band, high: Math.max(band.high, ...alike.map(({ rows }) => EDGE_MARGIN * rows)) };
}

/** While there are too few runs for a band, the row count is still held to one if nearly all rows are gone. */
function collapse({ past }: Context, watched: { measurement: Measurement }[]) {
  const today = watched.find(({ measurement }) => measurement.metric === "rowCount")?.measurement;
  const earlier = past.runs.filter(
    ({ rows, findings, accepted }) =>
      rows > 0 && !findings.some((finding) => finding.kind === "rowCount" && !accepted.includes(finding)),
  );
  const fewest = Math.min(...earlier.map(({ rows }) => rows));
  const hasCollapsed =
    today && earlier.length > 0 && today.value > 0 && today.value <= COLLAPSED_SHARE * fewest;
  return new Map(hasCollapsed ? [[today, { low: Math.ceil(fewest / 2) }]] : []);
}

async function learn(
  context: Context,
  settings: AdaptiveSettings,
  watched: { measurement: Measurement; metric: Metric }[],
) {
  const views = watched.flatMap(({ measurement, metric }) =>
    metric.scales.map((scale) => ({
      measurement,
      scale,
      ...seriesOf(context, measurement, metric, scale, EFFECT_SIZE_FACTORS[settings.sensitivity]),
    })),
  );
  // A constant series cannot raise a false alarm, so it takes no share of the risk.
  const moves = ({ points }: Omit<Series, "risk">) => points.some(({ value }) => value !== points[0].value);
  const moving = new Set(
    views
      .filter((view) => view.measurement.column !== undefined && moves(view))
      .map((view) => view.measurement),
  );
  const riskOf = ({ column }: Measurement) =>
    RISK_FACTORS[settings.sensitivity] *
    (column === undefined ? TABLE_RISK : COLUMNS_RISK / Math.max(1, moving.size));

  const { bandsOf } = await import("../../history/baseline/bands.ts");
  const bands = bandsOf(
    views.map((view) => ({ ...view, risk: riskOf(view.measurement) })),
    settings.lookback,
    settings.learning,
  );
  const learnt = new Map<Measurement, { low: number; high: number }>();
  views.forEach(({ measurement, scale, margin }, at) => {
    const band = bands[at];
    if (!band) return;
    const values = valuesOf(context.metrics, measurement.column);
    const [low, middle, high] = [band.low, (band.low + band.high) / 2, band.high].map((edge) =>
      scale.back(edge, values),
    );
    const [least, most] = [-Infinity, Infinity].map((edge) => scale.back(edge, values));
    const other = learnt.get(measurement) ?? { low, high };
    const widened = {
      low: Math.max(least, Math.min(low, other.low, middle - margin)),
      high: Math.min(most, Number.MAX_VALUE, Math.max(high, other.high, middle + margin)),
    };
    if (Number.isFinite(widened.low + widened.high)) learnt.set(measurement, widened);
  });
  return learnt;
}

function seriesOf(
  { past, metrics, date }: Context,
  { metric: name, column, value }: Measurement,
  metric: Metric,
  scale: Scale,
  effectSizeFactor: number,
) {
  const pointOf = (values: MetricValues, when: string, measured: number, status: Point["status"]): Point => ({
    day: timestampOf(when) / DAY,
    value: scale.to(measured, values),
    noise: scale.noise(values),
    status,
  });
  const earlier = past.runs.flatMap((run) => {
    const measurement = measurementIn(run, name, column);
    return measurement ? { run, measurement, status: statusOf(run, measurement) } : [];
  });
  const recent = earlier.filter(({ status }) => status !== "flagged").slice(-RECENT_VALUES);
  const usual = median(recent.map(({ measurement }) => measurement.value));
  const values = valuesOf(recent.at(-1)?.run ?? metrics, column);
  const margin = effectSizeFactor * metric.minEffectSize(usual, values);
  const steps = [usual + margin, usual - margin].map((moved) =>
    Math.abs(scale.to(moved, values) - scale.to(usual, values)),
  );
  // An outlier inflates today's standard deviation as much as the mean, and would hide itself. So the recent
  // deviation is the cap.
  const widestSpread = Math.max(0, ...recent.map(({ run }) => valuesOf(run, column)("spread")));
  const measured = valuesOf(metrics, column);
  const today: MetricValues = (figure) =>
    figure === "spread" ? Math.min(widestSpread, measured(figure)) : measured(figure);
  return {
    points: earlier.map(({ run, measurement, status }) =>
      pointOf(valuesOf(run, column), run.date, measurement.value, status),
    ),
    today: pointOf(today, date, value, "normal"),
    minEffectSize: steps.some((step) => step > 0) ? Math.min(...steps.filter((step) => step > 0)) : 0,
    margin,
  };
}

/**
 * How a past value counts in the baseline. One that was outside its band without a finding of its own takes the
 * status of the column's finding.
 */
export function statusOf({ findings, accepted }: PastRun, measurement: Measurement): Point["status"] {
  if (!isOutside(measurement)) return "normal";
  const related = findings.filter(
    ({ layer, columns }) => layer === "adaptive" && columns[0] === measurement.column,
  );
  const ofMetric = related.filter(({ kind }) => kind === metricOf(measurement.metric)?.name);
  return (ofMetric.length > 0 ? ofMetric : related).some((finding) => accepted.includes(finding))
    ? "accepted"
    : "flagged";
}
