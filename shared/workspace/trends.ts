import { idOf } from "../basics/id.ts";
import { groupBy } from "../basics/lists.ts";
import type { EvidenceOf } from "../findings/evidence.ts";
import { currentRevisions } from "../history/keys.ts";
import { indexMetrics, measurementIn } from "../history/metrics.ts";
import { isOutside } from "../layers/adaptive/banding.ts";
import { metricOf } from "../layers/adaptive/metrics.ts";
import type { OpenRun } from "./open-run.ts";
import type { RunListing } from "./overview.ts";
import type { Workspace } from "./workspace.ts";

const TREND_RUNS = 30;

export interface MetricHistory extends EvidenceOf<"band"> {
  metric: string;
  column?: string;
}

/** Each metric of the latest run, over the given number of runs, with the bands that it was held to. */
export async function metricsOf(
  { history }: Workspace,
  dataset: string,
  most: number,
): Promise<MetricHistory[]> {
  const keys = currentRevisions(await history.runKeys(dataset)).slice(-most);
  const stored = await history.runs(dataset, keys, ["summary", "metrics"]);
  const runs = stored.map(({ summary, metrics }) => ({ summary, metrics: indexMetrics(metrics) }));
  return (runs.at(-1)?.metrics.measurements ?? []).flatMap(({ metric, column }) => {
    const label = metricOf(metric)?.title;
    const points = runs.flatMap(({ summary: { date }, metrics }) => {
      const then = measurementIn(metrics, metric, column);
      return then
        ? { date, value: then.value, low: then.low, high: then.high, isFlagged: isOutside(then) }
        : [];
    });
    // How long a file took to read tells of the machine, so it is charted only where it is watched.
    const isIdle = metric === "loadTime" && points.every(({ high }) => high === undefined);
    return label && !isIdle ? { kind: "band", metric, column, label, points } : [];
  });
}

/** The metrics of one column, or of the table, whose name here is empty. A chosen column that is gone gives way to the table. */
export function metricsBySubject(metrics: readonly MetricHistory[], chosen: string) {
  const bySubject = groupBy(metrics, ({ column = "" }) => column);
  const subject = bySubject.has(chosen) ? chosen : "";
  const subjects = [...bySubject].map(([name, own]) => ({
    name,
    isOutside: own.some(({ points }) => points.at(-1)?.isFlagged),
  }));
  return { subjects, subject, shown: bySubject.get(subject) ?? [] };
}

/** Scores before review over time, against the band that passes. */
export const scoresOf = (runs: readonly RunListing[], passMark: number): EvidenceOf<"band"> => ({
  kind: "band",
  label: "Score before review",
  points: runs.map(({ date, scoreAsFound, passed }) => ({
    date,
    value: scoreAsFound,
    low: passMark,
    high: 100,
    isFlagged: !passed,
  })),
});

/** A rule's failures in each run that checked it, up to the given one. */
export async function trendOf(
  { history }: Workspace,
  { dataset, key }: OpenRun["summary"],
  ruleId: string,
): Promise<EvidenceOf<"band">> {
  const keys = currentRevisions((await history.runKeys(dataset)).filter((other) => other <= key));
  const runs = await history.runs(dataset, keys.slice(-TREND_RUNS), ["summary"]);
  const points = runs.flatMap(({ summary: { date, rules } }) => {
    const outcome = rules.find((rule) => idOf(rule) === ruleId && rule.status !== "error");
    return outcome ? { date, value: outcome.failed, isFlagged: outcome.status === "failed" } : [];
  });
  return { kind: "band", label: "Failures", points };
}
