import { untilOf } from "../../history/file-name.ts";
import { indexMetrics } from "../../history/metrics.ts";
import { daysFrom } from "../../history/naming.ts";
import type { PastRun } from "../../history/past.ts";
import { isDated } from "../../parse/types.ts";
import type { Profile } from "../../profile/profile.ts";

/** An earlier run without what differs from today's only because version 0.1 read the same file in another way. */
export function comparable(run: PastRun, table: Profile): PastRun {
  if (run.edition !== undefined) return run;
  const today = new Map(table.columns.map((column) => [column.name, column]));
  const isRetyped = run.columns.filter(({ name, type }) => {
    const now = today.get(name)?.type ?? "text";
    return (type === "text" && now !== "text") || (type === "integer" && isDated(now));
  });
  const hasNewNulls = table.read.nulls?.length ? table.columns.filter(({ nulls }) => nulls > 0) : [];
  const changed = new Set([...isRetyped, ...hasNewNulls].map(({ name }) => name));
  const metrics = {
    columns: run.columns.map((column) => (changed.has(column.name) ? { name: column.name } : column)),
    measurements: [
      ...run.measurements.filter(({ column }) => column === undefined || !changed.has(column)),
      { metric: "days", value: daysFrom(run.date, untilOf(run.file, run.date)) },
    ],
  };
  return { ...run, ...indexMetrics(metrics) };
}
