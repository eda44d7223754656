import { groupBy } from "../basics/lists.ts";
import { type Report, reportOf } from "../check/report.ts";
import type { EvidenceOf } from "../findings/evidence.ts";
import { currentRevisions } from "../history/keys.ts";
import { isOutside, measurementIn } from "../layers/adaptive/banding.ts";
import { metricOf } from "../layers/adaptive/metrics.ts";
import { weighingOf } from "../plan/plan.ts";
import { judge } from "../scoring/judge.ts";
import { overallScore } from "../scoring/tags.ts";
import type { Workspace } from "./workspace.ts";

// Everything here is judged afresh, under today's decisions and tags.

const SPARKLINE_RUNS = 12;

export interface RunListing {
  key: string;
  date: string;
  file: string;
  rows: number;
  score: number;
  passed: boolean;
  verdict: string;
  /** A later file for the same date has taken its place. */
  isSuperseded: boolean;
}

/** A dataset's runs with their revisions, oldest first; with `most`, only that many of the latest dates, without revisions. */
export async function runsOf(workspace: Workspace, dataset: string, most?: number): Promise<RunListing[]> {
  const { history } = workspace;
  const keys = await history.runKeys(dataset);
  const current = new Set(currentRevisions(keys));
  const runs = await history.runs(dataset, most ? [...current].slice(-most) : keys, ["summary"]);
  const [review, weighing] = [await history.review(dataset), weighingOf(await workspace.plan(dataset), [])];
  return runs.map(({ summary }) => {
    const { key, date, file, rows } = summary;
    const { score, passed, verdict } = judge(summary, review, weighing);
    return { key, date, file, rows, score, passed, verdict, isSuperseded: !current.has(key) };
  });
}

export interface CollectionListing {
  /** Undefined for the datasets that are in none. */
  name?: string;
  score: number | null;
  datasets: { name: string; score: number; weight: number; tags: string[]; recent: RunListing[] }[];
}

/** Every dataset that has a run, by collection. */
export async function collectionsOf(workspace: Workspace): Promise<CollectionListing[]> {
  const all = [];
  for (const name of await workspace.history.datasets()) {
    const [recent, plan] = [await runsOf(workspace, name, SPARKLINE_RUNS), await workspace.plan(name)];
    const score = recent.at(-1)?.score;
    if (score !== undefined)
      all.push({ name, score, recent, collection: plan.collection, weighing: weighingOf(plan, []) });
  }
  return [...groupBy(all, ({ collection }) => collection)].map(([name, members]) => {
    const { score, datasets } = overallScore(members);
    return {
      name,
      score,
      datasets: datasets.map((dataset, at) => ({
        ...dataset,
        tags: members[at].weighing.tags,
        recent: members[at].recent,
      })),
    };
  });
}

/** A kept run's report, or undefined if its record is gone or damaged. */
export async function keptReport(
  workspace: Workspace,
  dataset: string,
  key: string,
): Promise<Report | undefined> {
  const { history } = workspace;
  const [run] = await history.runs(dataset, [key], ["summary", "detail"]);
  if (!run) return undefined;
  const weighing = weighingOf(await workspace.plan(dataset), run.detail.columns);
  return reportOf(run, await history.review(dataset), {
    weighing,
    previous: await history.latest(dataset, key),
  });
}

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
  const runs = await history.runs(dataset, keys, ["summary", "metrics"]);
  return (runs.at(-1)?.metrics.measurements ?? []).flatMap(({ metric, column }) => {
    const label = metricOf(metric)?.title;
    const points = runs.flatMap(({ summary: { date }, metrics }) => {
      const then = measurementIn(metrics, metric, column);
      return then
        ? { date, value: then.value, low: then.low, high: then.high, isFlagged: isOutside(then) }
        : [];
    });
    return label ? { kind: "band", metric, column, label, points } : [];
  });
}
