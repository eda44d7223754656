import * as z from "zod";
import { capitalize } from "../../basics/wording.ts";
import { ColumnName } from "../settings.ts";
import { METRIC_NAMES, METRICS, metricOf } from "./metrics.ts";

/** What is watched without a band. All are on unless turned off. */
const UNBANDED = ["schema", "categories", "format", "order", "scale", "churn", "freshness"] as const;
const WATCHED = [...METRIC_NAMES, ...UNBANDED] as const;
export type Watched = (typeof WATCHED)[number];

const Override = z
  .strictObject({
    metric: z.enum(WATCHED).describe("Metric"),
    column: ColumnName.optional().describe("Column"),
    min: z.number().optional().describe("Lowest"),
    max: z.number().optional().describe("Highest"),
    off: z.boolean().optional().describe("Silence it"),
  })
  .refine(({ min, max, off }) => off || (min ?? max) !== undefined, 'needs "min", "max" or "off"')
  .refine(({ metric, off }) => off || metric in METRICS, {
    path: ["metric"],
    message: 'has no band; it can only be "off"',
  })
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, {
    path: ["max"],
    message: "must not be below min",
  });

const switches = Object.fromEntries(
  WATCHED.map((name) => {
    const { isOn = true, title = name } = metricOf(name) ?? {};
    return [
      name,
      z
        .boolean()
        .default(isOn)
        .describe(capitalize(name === "type" ? "types of values" : title)),
    ];
  }),
) as Record<Watched, z.ZodDefault<z.ZodBoolean>>;

export const AdaptiveSettings = z.strictObject({
  lookback: z.int().min(2).max(365).default(10).describe("Earlier runs in the baseline"),
  learning: z.int().min(1).max(365).default(4).describe("Runs needed before bands start"),
  sensitivity: z.enum(["strict", "neutral", "lenient"]).default("neutral").describe("Sensitivity"),
  metrics: z.strictObject(switches).prefault({}).describe("Metrics"),
  overrides: z.array(Override).default([]).describe("Bands fixed by hand"),
});
export type AdaptiveSettings = z.infer<typeof AdaptiveSettings>;

/** The override for a metric of a column: its own, or else one that names no column. */
export function overrideFor({ overrides }: AdaptiveSettings, metric: Watched, column?: string) {
  const ofMetric = overrides.filter((override) => override.metric === metric);
  return (
    ofMetric.find((override) => override.column === column) ??
    ofMetric.find((override) => override.column === undefined)
  );
}

export function isWatched(settings: AdaptiveSettings, metric: Watched, column?: string): boolean {
  const override = overrideFor(settings, metric, column);
  return override ? !override.off : settings.metrics[metric];
}
