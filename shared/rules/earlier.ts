import { idOf } from "../basics/id.ts";
import { measurementIn } from "../history/metrics.ts";
import type { PastRun } from "../history/past.ts";
import type { Judged } from "./definition.ts";

export type Figure = "rowCount" | "mean" | "sum" | "min" | "max";

/** A run's metrics keep a mean to 13 digits, so a sum that is made from it has fewer. */
const SUM_DIGITS = 12;
/** Spark rounds a mean after a few digits. */
const ROUNDING = 1e-3;

/** A rule's figure in the earlier runs that have it, oldest first. Without a filter, those from before the rule have it too. */
export function earlierFigures({ id, names, filter, past, view }: Judged, figure: Figure): number[] {
  const column = names.length > 0 ? view.find(names[0])?.name : undefined;
  return past.runs.flatMap((run) => {
    const kept = run.rules.find((rule) => idOf(rule) === id)?.figure;
    const measured = filter === undefined ? measuredIn(run, figure, column) : undefined;
    if (kept === undefined || measured === undefined) return kept ?? measured ?? [];
    // The rule's own figure is the more exact, unless the rule was about another one then.
    return Math.abs(kept - measured) <= ROUNDING * Math.abs(kept) ? kept : measured;
  });
}

function measuredIn(run: PastRun, figure: Figure, column?: string): number | undefined {
  if (figure !== "sum") return measurementIn(run, figure, column)?.value;
  const of = (metric: string) => measurementIn(run, metric, column)?.value ?? Number.NaN;
  const filled = (measuredIn(run, "rowCount") ?? Number.NaN) * (1 - (of("nulls") + of("empties")) / 100);
  const sum = of("mean") * Math.round((filled * (of("type.integer") + of("type.decimal"))) / 100);
  // A run on Spark does not count a column's numbers.
  return Number.isNaN(sum) ? undefined : Number(sum.toPrecision(SUM_DIGITS));
}
