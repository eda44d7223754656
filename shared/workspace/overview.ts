import { compareTexts, groupBy } from "../basics/lists.ts";
import { type Report, reportOf } from "../check/report.ts";
import type { EvidenceOf } from "../findings/evidence.ts";
import { currentRevisions } from "../history/keys.ts";
import type { Run, RunSummary } from "../history/run.ts";
import { isOutside, measurementIn } from "../layers/adaptive/banding.ts";
import { metricOf } from "../layers/adaptive/metrics.ts";
import { type Plan, type WrittenPlan, weighingOf } from "../plan/plan.ts";
import type { Reading } from "../read/settings.ts";
import { scoreRun } from "../scoring/score.ts";
import { overallScore } from "../scoring/tags.ts";
import type { Workspace } from "./workspace.ts";

// Everything here is judged afresh, under today's decisions and tags.

const SPARKLINE_RUNS = 12;
const LAST = "\uFFFF";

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
    const { score, passed, verdict } = scoreRun(summary, review, weighing);
    return { key, date, file, rows, score, passed, verdict, isSuperseded: !current.has(key) };
  });
}

export interface CollectionListing {
  /** Undefined for the datasets that are in none. */
  name?: string;
  score: number | null;
  tags: string[];
  datasets: { name: string; score: number; weight: number; tags: string[]; recent: RunListing[] }[];
}

/** Every dataset that has a run, by collection. */
export async function collectionsOf(workspace: Workspace): Promise<CollectionListing[]> {
  const all = [];
  for (const name of await workspace.history.datasets()) {
    const [recent, plan] = [await runsOf(workspace, name, SPARKLINE_RUNS), await workspace.plan(name)];
    const score = recent.at(-1)?.score;
    if (score !== undefined) all.push({ name, score, recent, plan, weighing: weighingOf(plan, []) });
  }
  const namedFirst = all.toSorted((a, b) =>
    compareTexts(a.plan.collection ?? LAST, b.plan.collection ?? LAST),
  );
  return [...groupBy(namedFirst, ({ plan }) => plan.collection)].map(([name, members]) => {
    const { score, datasets } = overallScore(members);
    return {
      name,
      score,
      tags: members[0].plan.collectionTags ?? [],
      datasets: datasets.map((dataset, at) => ({
        ...dataset,
        tags: members[at].plan.tags ?? [],
        recent: members[at].recent,
      })),
    };
  });
}

export interface OpenRun {
  summary: RunSummary;
  report: Report;
  /** The dataset's plan as the user left it. */
  plan: WrittenPlan;
}

/** A kept run, or the dataset's latest if that one is gone or damaged. */
export async function storedRun(
  workspace: Workspace,
  dataset: string,
  key?: string,
): Promise<OpenRun | undefined> {
  const { history } = workspace;
  const keys = await history.runKeys(dataset);
  const asked = key !== undefined && keys.includes(key) ? [key] : [];
  for (const candidate of [...asked, ...keys.toReversed()]) {
    const [run] = await history.runs(dataset, [candidate], ["summary", "detail"]);
    if (run) return openRun(workspace, run);
  }
  return undefined;
}

export async function openRun(workspace: Workspace, run: Pick<Run, "summary" | "detail">): Promise<OpenRun> {
  const { history } = workspace;
  const { dataset, key } = run.summary;
  const plan = await workspace.writtenPlan(dataset);
  const report = reportOf(run, await history.review(dataset), {
    weighing: weighingOf(await workspace.plan(dataset, plan), run.detail.columns),
    previous: await history.latest(dataset, key),
  });
  return { summary: run.summary, report, plan };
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

/** A plan that reads a file as an earlier run did, whatever has been set for the dataset since. */
export function planAsRead(plan: Plan, { encoding, delimiter, headerRow, sheet, nulls }: Reading): Plan {
  const then = { encoding, delimiter, headerRow, sheet, nulls };
  const setSince = Object.entries(then).filter(([setting]) => setting in (plan.read ?? {}));
  return { ...plan, read: { ...plan.read, ...Object.fromEntries(setSince) } };
}

/** Scores over time, against the band that passes. */
export const scoresOf = (runs: readonly RunListing[], passMark: number): EvidenceOf<"band"> => ({
  kind: "band",
  label: "Score",
  points: runs.map(({ date, score, passed }) => ({
    date,
    value: score,
    low: passMark,
    high: 100,
    isFlagged: !passed,
  })),
});
