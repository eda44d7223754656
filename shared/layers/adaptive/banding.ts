import { groupBy, median, memoize } from "../../basics/lists.ts";
import type { Series } from "../../history/baseline/bands.ts";
import type { Point } from "../../history/baseline/levels.ts";
import { momentOf } from "../../history/naming.ts";
import type { PastRun } from "../../history/past.ts";
import type { Measurement, RunMetrics } from "../../history/run.ts";
import { DAY } from "../../parse/calendar.ts";
import type { Context } from "../layer.ts";
import { type Figures, type Metric, metricOf, type Scale } from "./metrics.ts";
import { type AdaptiveSettings, isWatched, overrideFor } from "./settings.ts";

/** Together they keep steady data to one alarm in twenty runs. The columns share theirs, however many they are. */
const TABLE_RISK = 0.01;
const COLUMNS_RISK = 0.02;
const RISK_FACTORS = { strict: 5, neutral: 1, lenient: 0.1 };
const TRIFLE_FACTORS = { strict: 0.5, neutral: 1, lenient: 2 };
const RECENT_VALUES = 3;

export const isOutside = ({ value, low = -Infinity, high = Infinity }: Measurement): boolean =>
  value < low || value > high;

const indexOf = memoize(({ measurements }: RunMetrics) => groupBy(measurements, ({ column }) => column));

export const measurementIn = (run: RunMetrics, metric: string, column?: string): Measurement | undefined =>
  indexOf(run)
    .get(column)
    ?.find((each) => each.metric === metric);

const figuresOf =
  (run: RunMetrics, column?: string): Figures =>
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
    context.past.runs.length >= settings.learning ? await learn(context, settings, learning) : undefined;
  return measurements.map((measurement) => ({
    ...measurement,
    ...(fixed.get(measurement) ?? learnt?.get(measurement)),
  }));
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
      ...seriesOf(context, measurement, metric, scale, TRIFLE_FACTORS[settings.sensitivity]),
    })),
  );
  // A series that has never moved takes no risk: its trifle alone keeps it quiet.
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
    const figures = figuresOf(context.metrics, measurement.column);
    const [low, middle, high] = [band.low, (band.low + band.high) / 2, band.high].map((edge) =>
      scale.back(edge, figures),
    );
    const [least, most] = [-Infinity, Infinity].map((edge) => scale.back(edge, figures));
    const other = learnt.get(measurement) ?? { low, high };
    const own = {
      low: Math.max(least, Math.min(low, other.low, middle - margin)),
      high: Math.min(most, Number.MAX_VALUE, Math.max(high, other.high, middle + margin)),
    };
    if (Number.isFinite(own.low + own.high)) learnt.set(measurement, own);
  });
  return learnt;
}

function seriesOf(
  { past, metrics, date }: Context,
  { metric: name, column, value }: Measurement,
  metric: Metric,
  scale: Scale,
  trifleFactor: number,
) {
  const pointOf = (figures: Figures, when: string, measured: number, standing: Point["standing"]): Point => ({
    day: momentOf(when) / DAY,
    value: scale.to(measured, figures),
    noise: scale.noise(figures),
    standing,
  });
  const earlier = past.runs.flatMap((run) => {
    const measurement = measurementIn(run, name, column);
    return measurement ? { run, measurement, standing: standingOf(run, measurement) } : [];
  });
  const recent = earlier.filter(({ standing }) => standing !== "flagged").slice(-RECENT_VALUES);
  const usual = median(recent.map(({ measurement }) => measurement.value));
  const figures = figuresOf(recent.at(-1)?.run ?? metrics, column);
  const margin = trifleFactor * metric.trifle(usual, figures);
  const steps = [usual + margin, usual - margin].map((moved) =>
    Math.abs(scale.to(moved, figures) - scale.to(usual, figures)),
  );
  // A wild value widens today's spread as much as it moves the mean, and would thus excuse itself.
  const widestSpread = Math.max(0, ...recent.map(({ run }) => figuresOf(run, column)("spread")));
  const measured = figuresOf(metrics, column);
  const today: Figures = (figure) =>
    figure === "spread" ? Math.min(widestSpread, measured(figure)) : measured(figure);
  return {
    points: earlier.map(({ run, measurement, standing }) =>
      pointOf(figuresOf(run, column), run.date, measurement.value, standing),
    ),
    today: pointOf(today, date, value, "normal"),
    trifle: steps.some((step) => step > 0) ? Math.min(...steps.filter((step) => step > 0)) : 0,
    margin,
  };
}

/** A value that strayed without a finding of its own shares the fate of the finding that told its cause. */
export function standingOf({ findings, accepted }: PastRun, measurement: Measurement): Point["standing"] {
  if (!isOutside(measurement)) return "normal";
  const related = findings.filter(
    ({ layer, columns }) => layer === "adaptive" && columns[0] === measurement.column,
  );
  const own = related.filter(({ kind }) => kind === metricOf(measurement.metric)?.name);
  return (own.length > 0 ? own : related).some((finding) => accepted.includes(finding))
    ? "accepted"
    : "flagged";
}
