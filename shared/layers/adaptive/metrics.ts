import { count, formatNumber, percent } from "../../basics/wording.ts";
import type { Importance } from "../../findings/vocabulary.ts";

/** One run's metrics by name: the table's, and those of one column. NaN where it has none. */
export type MetricValues = (metric: string) => number;

/** A variance-stabilising transform: on this scale, a metric's noise is about the same at every level. */
export interface Scale {
  to(value: number, values: MetricValues): number;
  back(scaled: number, values: MetricValues): number;
  /** The standard deviation that sampling alone gives, on this scale. */
  noise(values: MetricValues): number;
}

export interface Metric {
  title: string;
  isOn: boolean;
  importance: Importance;
  /** With several scales, a value is flagged only if it is outside its band on all of them. */
  scales: Scale[];
  /** A change from a usual value that is too small to matter, in the metric's own unit. */
  minEffectSize(usual: number, values: MetricValues): number;
  format(value: number): string;
}

const filledRows = (values: MetricValues) =>
  (values("rowCount") * (100 - values("nulls") - values("empties"))) / 100;

const plain: Scale = { to: (value) => value, back: (scaled) => scaled, noise: () => 0 };
const logarithmic: Scale = {
  to: Math.log1p,
  back: (scaled) => Math.max(0, Math.expm1(scaled)),
  noise: () => 0,
};
const perDay: Scale = {
  to: (value, values) => Math.log1p(value) - Math.log(values("days") || 1),
  back: (scaled, values) => Math.max(0, Math.expm1(scaled + Math.log(values("days") || 1))),
  noise: () => 0,
};
const perFilledRow: Scale = {
  to: (value, values) => Math.log(value / filledRows(values)),
  back: (scaled, values) => Math.exp(scaled) * filledRows(values),
  noise: () => 0,
};

/** The arcsine square root transform of a share. Its sampling noise depends only on the number of rows. */
const angular = (among: (values: MetricValues) => number): Scale => ({
  to: (value) => Math.asin(Math.sqrt(Math.max(0, Math.min(1, value / 100)))),
  back: (scaled) => 100 * Math.sin(Math.max(0, Math.min(Math.PI / 2, scaled))) ** 2,
  noise: (values) => 0.5 / Math.sqrt(among(values)),
});

const share = (title: string, isOn: boolean, among: (values: MetricValues) => number): Metric => ({
  title,
  isOn,
  importance: "high",
  scales: [angular(among)],
  minEffectSize: () => 1,
  format: (value) => percent(value / 100),
});

const extreme = (title: string): Metric => ({
  title,
  isOn: false,
  importance: "medium",
  scales: [plain],
  minEffectSize: (usual, values) => Math.max(Math.abs(usual) / 50, values("spread") / 2),
  format: formatNumber,
});

/** The metrics that have bands. */
export const METRICS = {
  rowCount: {
    title: "row count",
    isOn: true,
    importance: "high",
    // A month's file may go by the days of its month.
    scales: [logarithmic, perDay],
    minEffectSize: (usual) => Math.max(2, usual / 20),
    format: (value) => formatNumber(Math.round(value)),
  },
  loadTime: {
    title: "time to read the file",
    isOn: false,
    importance: "low",
    scales: [logarithmic],
    minEffectSize: (usual) => Math.max(1, usual / 2),
    format: (value) => count(Number(value.toFixed(1)), "second"),
  },
  // Ids grow with the rows and categories don't, so either the count or its share may be the steady one.
  uniqueness: {
    title: "number of different values",
    isOn: true,
    importance: "medium",
    scales: [logarithmic, perFilledRow],
    minEffectSize: (usual) => Math.max(2, usual / 6),
    format: (value) => formatNumber(Math.round(value)),
  },
  nulls: share("share of missing values", true, (values) => values("rowCount")),
  empties: share("share of blank values", true, (values) => values("rowCount")),
  min: extreme("lowest value"),
  mean: {
    ...extreme("mean"),
    scales: [{ ...plain, noise: (values) => values("spread") / Math.sqrt(filledRows(values)) }],
    minEffectSize: (usual, values) => Math.max(Math.abs(usual) / 100, values("spread") / 20),
  },
  max: extreme("highest value"),
  type: share("share of values", false, filledRows),
} satisfies Record<string, Metric>;

export type MetricName = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as MetricName[];

/** A measurement is named for its metric, and the shares of `type` also for their kind: `type.integer`. */
export function metricOf(measured: string): (Metric & { name: MetricName }) | undefined {
  const [name, kind] = measured.split(".") as [MetricName, string?];
  const metric: Metric | undefined = METRICS[name];
  return metric && { ...metric, name, title: kind ? `share of ${kind} values` : metric.title };
}
