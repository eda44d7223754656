import { groupBy } from "../basics/lists.ts";
import type { Measurement, RunMetrics } from "./run.ts";

/** A run's metrics, with its measurements by column. A wide table has tens of thousands. */
export interface IndexedMetrics extends RunMetrics {
  byColumn: ReadonlyMap<string | undefined, Measurement[]>;
}

export const indexMetrics = (metrics: RunMetrics): IndexedMetrics => ({
  ...metrics,
  byColumn: groupBy(metrics.measurements, ({ column }) => column),
});

export const measurementIn = (
  run: IndexedMetrics,
  metric: string,
  column?: string,
): Measurement | undefined => run.byColumn.get(column)?.find((measurement) => measurement.metric === metric);
