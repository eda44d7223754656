import { readFileName } from "./file-name.ts";
import type { History } from "./history.ts";
import { dateKey, dateKeyOf } from "./keys.ts";
import { releasedDatasetOf } from "./released-name.ts";
import type { RunSummary } from "./run.ts";
import { type Change, partsAt } from "./store.ts";

// Version 0.1 read less from a file's name: it put `store_12` and `store_13` into one dataset, made one of each of
// `sales_January_2026` and `sales_February_2026`, and dated `sales_2025` by the day it was checked.

export interface Series {
  dataset: string;
  /** What gives the series its earlier runs. No run is lost by them. */
  changes: Change[];
}

/** The dataset in which a file's series goes on, with the runs that version 0.1 stored of it. */
export async function seriesOf(history: History, fileName: string): Promise<Series> {
  const { dataset, date } = readFileName(fileName);
  const keys = await history.runKeys(dataset);
  if (keys.length > 0) {
    const isBehind = date !== undefined && dateKey(date) < dateKeyOf(keys[keys.length - 1]);
    return { dataset, changes: isBehind ? await redated(history, await releasedRuns(history, dataset)) : [] };
  }

  const released = releasedDatasetOf(fileName);
  const words = dataset.match(/\p{L}+/gu) ?? [];
  // Only to spare reading every dataset.
  const isKin = (other: string) => other.startsWith(released) || words.every((word) => other.includes(word));
  const stored = await Promise.all(
    (await history.datasets()).filter(isKin).map((other) => releasedRuns(history, other)),
  );
  const isOfSeries = ({ file }: RunSummary) => readFileName(file).dataset === dataset;
  // A run that the user placed or renamed, or that is of another sheet, stays where it is.
  const isOwn = (run: RunSummary) => isOfSeries(run) && run.dataset === releasedDatasetOf(run.file);
  const homes = stored.filter((runs) => runs.some(isOwn));
  const isOfSheet = (run: RunSummary) => run.dataset.startsWith(`${released} (`);
  const kept = homes.length > 0 ? homes.flat() : stored.flat().filter(isOfSheet);
  // The old name lasts if it is the series' alone, and does not spell out one file's period or version.
  const isLasting = dataset.startsWith(released) && kept.length > 0 && kept.every(isOfSeries);
  if (isLasting && homes.every(([run]) => run.dataset === released))
    return { dataset: released, changes: await redated(history, homes.flat()) };
  return { dataset, changes: await copied(history, homes.flat().filter(isOwn), dataset) };
}

async function releasedRuns(history: History, dataset: string): Promise<RunSummary[]> {
  const runs = await history.runs(dataset, await history.runKeys(dataset), ["summary", "metrics"]);
  return runs.filter(({ metrics }) => metrics.edition === undefined).map(({ summary }) => summary);
}

/** A run that was dated by the clock takes the date in its file's name. */
function dated(run: RunSummary): RunSummary {
  const isByClock = Math.abs(Date.parse(run.date) - Date.parse(run.checkedAt)) < 60_000;
  const { date = run.date } = isByClock ? readFileName(run.file) : run;
  return { ...run, date, key: run.key.replace(/^\d+/, dateKey(date)) };
}

async function redated(history: History, runs: readonly RunSummary[]): Promise<Change[]> {
  const moving = runs.filter((run) => dated(run).key !== run.key);
  if (moving.length === 0) return [];
  const { dataset } = moving[0];
  return [
    ...(await copied(history, moving, dataset)),
    ...moving.map(({ key }): Change => ({ dataset, shelf: "runs", key })),
  ];
}

/** The runs in another dataset or under their true dates, with their decisions and their dataset's settings. */
async function copied(history: History, runs: readonly RunSummary[], dataset: string): Promise<Change[]> {
  const { store } = history;
  const changes: Change[] = [];
  const newKeys = new Map(runs.map((run) => [run.key, dated(run).key]));
  for (const run of runs) {
    const parts = await partsAt(store, { dataset: run.dataset, shelf: "runs", key: run.key });
    const summary = { ...dated(run), dataset };
    changes.push({ dataset, shelf: "runs", key: summary.key, parts: { ...parts, summary } });
  }
  const sources = [
    ...new Set(runs.toSorted((a, b) => a.checkedAt.localeCompare(b.checkedAt)).map((run) => run.dataset)),
  ];
  for (const source of sources) {
    for (const decision of await history.decisions(source)) {
      const run = newKeys.get(decision.run);
      if (run || decision.always)
        changes.push({
          dataset,
          shelf: "decisions",
          key: decision.id,
          parts: { ...decision, run: run ?? decision.run },
        });
    }
    if (source === dataset || (await store.keys(dataset, "settings")).length > 0) continue;
    for (const key of await store.keys(source, "settings"))
      changes.push({
        dataset,
        shelf: "settings",
        key,
        parts: await partsAt(store, { dataset: source, shelf: "settings", key }),
      });
  }
  return changes;
}
