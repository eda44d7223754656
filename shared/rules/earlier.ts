import { idOf } from "../basics/id.ts";
import { measurementIn } from "../history/metrics.ts";
import type { PastRun } from "../history/past.ts";
import type { Judged } from "./definition.ts";

export type Figure = "rowCount" | "mean" | "sum" | "min" | "max";

/** A run's metrics keep a mean to 13 digits, so a sum that is made from it has fewer. */
const SUM_DIGITS = 12;
const ROUNDING = 1e-9;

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
  const [mean, rows] = [measuredIn(run, "mean", column), measuredIn(run, "rowCount")];
  if (mean === undefined || rows === undefined) return undefined;
  const share = (metric: string) => (measurementIn(run, metric, column)?.value ?? 0) / 100;
  const numbers =
    rows * (1 - share("nulls") - share("empties")) * (share("type.integer") + share("type.decimal"));
  return Number((mean * Math.round(numbers)).toPrecision(SUM_DIGITS));
}
