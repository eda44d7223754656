import { compareTexts, groupBy } from "../basics/lists.ts";
import { verdictOn } from "../delivery/delivery.ts";
import { latestOf, membershipsAsStored } from "../history/deliveries.ts";
import { currentRevisions } from "../history/keys.ts";
import type { Membership } from "../history/membership.ts";
import { weighingOf } from "../plan/plan.ts";
import { Review } from "../scoring/review.ts";
import { scoreRun } from "../scoring/score.ts";
import { overallScore } from "../scoring/tags.ts";
import type { Workspace } from "./workspace.ts";

// Everything here is scored afresh, under today's decisions and tags.

const SPARKLINE_RUNS = 12;
const LAST = "\uFFFF";

export interface RunListing {
  key: string;
  date: string;
  file: string;
  rows: number;
  score: number;
  /** Without any decision. An acceptance lifts only the runs that have the same values, so trends go by this. */
  scoreAsFound: number;
  passed: boolean;
  verdict: string;
  /** A later file for the same date has taken its place. */
  isSuperseded: boolean;
  delivery?: Membership;
}

/** A dataset's runs with their revisions, oldest first; with `most`, only that many of the latest dates, without revisions. */
export async function runsOf(workspace: Workspace, dataset: string, most?: number): Promise<RunListing[]> {
  const { history } = workspace;
  const keys = await history.runKeys(dataset);
  const current = new Set(currentRevisions(keys));
  const runs = await history.runs(dataset, most ? [...current].slice(-most) : keys, ["summary"]);
  const [review, weighing] = [await history.review(dataset), weighingOf(await workspace.plan(dataset), [])];
  return runs.map(({ summary }) => {
    const { key, date, file, rows, delivery } = summary;
    const { score, passed, verdict } = scoreRun(summary, review, weighing);
    const scoreAsFound = scoreRun(summary, new Review(), weighing).score;
    return {
      key,
      date,
      file,
      rows,
      score,
      scoreAsFound,
      passed,
      verdict,
      delivery,
      isSuperseded: !current.has(key),
    };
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

export type DatasetListing = CollectionListing["datasets"][number];

export interface DeliveryListing {
  name: string;
  /** That of its latest, which `passed` and `score` are of. */
  date: string;
  passed: boolean;
  score: number;
  tables: (DatasetListing & { table: string })[];
}

/** Gathers those of a collection's datasets that are tables of a delivery under it. Its verdict is of all its tables, whatever their collections. */
export function byDelivery(
  { datasets }: CollectionListing,
  collections: readonly CollectionListing[],
): { deliveries: DeliveryListing[]; alone: DatasetListing[] } {
  const members = collections
    .flatMap((collection) => collection.datasets)
    .flatMap((dataset) => {
      const run = dataset.recent.findLast(({ delivery }) => delivery);
      return run?.delivery ? { ...run, delivery: run.delivery, dataset } : [];
    });
  const deliveries = [...groupBy(members, ({ delivery }) => delivery.name)].flatMap(([name, runs]) => {
    const latest = latestOf(runs);
    const tables = runs
      .filter(({ dataset }) => datasets.includes(dataset))
      .map(({ dataset, delivery }) => ({ ...dataset, table: delivery.table }));
    if (tables.length === 0) return [];
    return { name, date: latest[0].date, ...verdictOn(latest, membershipsAsStored(latest)[0]), tables };
  });
  return { deliveries, alone: datasets.filter((dataset) => !members.some((run) => run.dataset === dataset)) };
}
