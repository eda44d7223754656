import { count, figure, percent } from "../../basics/wording.ts";
import type { Importance } from "../../findings/vocabulary.ts";

/** One run's figures: the table's, and those of the column in question. NaN where it has none. */
export type Figures = (metric: string) => number;

/** A way to look at a metric on which its noise is about the same at every level. */
export interface Scale {
  to(value: number, figures: Figures): number;
  back(scaled: number, figures: Figures): number;
  /** The standard deviation that sampling alone gives, on this scale. */
  noise(figures: Figures): number;
}

export interface Metric {
  title: string;
  isOn: boolean;
  importance: Importance;
  /** With several, a value is odd only if it is odd on all of them. */
  scales: Scale[];
  /** A change from a usual value that is too small to matter, in the metric's own unit. */
  trifle(usual: number, figures: Figures): number;
  speak(value: number): string;
}

const filledRows = (figures: Figures) =>
  (figures("rowCount") * (100 - figures("nulls") - figures("empties"))) / 100;

const plain: Scale = { to: (value) => value, back: (scaled) => scaled, noise: () => 0 };
const logarithmic: Scale = {
  to: Math.log1p,
  back: (scaled) => Math.max(0, Math.expm1(scaled)),
  noise: () => 0,
};
const perFilledRow: Scale = {
  to: (value, figures) => Math.log(value / filledRows(figures)),
  back: (scaled, figures) => Math.exp(scaled) * filledRows(figures),
  noise: () => 0,
};

/** The angle whose sine squared is the share. Its sampling noise depends on the number of rows alone. */
const angular = (among: (figures: Figures) => number): Scale => ({
  to: (value) => Math.asin(Math.sqrt(Math.max(0, Math.min(1, value / 100)))),
  back: (scaled) => 100 * Math.sin(Math.max(0, Math.min(Math.PI / 2, scaled))) ** 2,
  noise: (figures) => 0.5 / Math.sqrt(among(figures)),
});

const share = (title: string, isOn: boolean, among: (figures: Figures) => number): Metric => ({
  title,
  isOn,
  importance: "high",
  scales: [angular(among)],
  trifle: () => 1,
  speak: (value) => percent(value / 100),
});

const extreme = (title: string): Metric => ({
  title,
  isOn: false,
  importance: "medium",
  scales: [plain],
  trifle: (usual, figures) => Math.max(Math.abs(usual) / 50, figures("spread") / 2),
  speak: figure,
});

/** The metrics that have bands. */
export const METRICS = {
  rowCount: {
    title: "row count",
    isOn: true,
    importance: "high",
    scales: [logarithmic],
    trifle: (usual) => Math.max(2, usual / 20),
    speak: (value) => figure(Math.round(value)),
  },
  loadTime: {
    title: "time to read the file",
    isOn: false,
    importance: "low",
    scales: [logarithmic],
    trifle: (usual) => Math.max(1, usual / 2),
    speak: (value) => count(Number(value.toFixed(1)), "second"),
  },
  // Ids grow with the rows and categories don't, so either the count or its share may be the steady one.
  uniqueness: {
    title: "number of different values",
    isOn: true,
    importance: "medium",
    scales: [logarithmic, perFilledRow],
    trifle: (usual) => Math.max(2, usual / 6),
    speak: (value) => figure(Math.round(value)),
  },
  nulls: share("share of missing values", true, (figures) => figures("rowCount")),
  empties: share("share of blank values", true, (figures) => figures("rowCount")),
  min: extreme("lowest value"),
  mean: {
    ...extreme("mean"),
    scales: [{ ...plain, noise: (figures) => figures("spread") / Math.sqrt(filledRows(figures)) }],
    trifle: (usual, figures) => Math.max(Math.abs(usual) / 100, figures("spread") / 20),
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
