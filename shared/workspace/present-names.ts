import { quote } from "../basics/wording.ts";
import type { History } from "../history/history.ts";
import type { RunSummary } from "../history/run.ts";
import type { Entry } from "../history/store.ts";
import { underDeliveryName } from "./deliveries.ts";
import { runSummaries } from "./stored-runs.ts";

/** A run of a backup, and the same run as the workspace has it now. */
type Twins = [saved: RunSummary, present: RunSummary];

/**
 * A backup's entries under the names that their datasets and deliveries have now, so that a restore does not bring
 * back a second copy of what was renamed. Gives a sentence on each new name.
 */
export async function underPresentNames(entries: readonly Entry[], backup: History, present: History) {
  const saved = await summariesIn(backup);
  const twins = twinsOf(saved, await summariesIn(present));
  const deliveries = renamings(twins, ({ delivery }) => delivery?.name);
  const datasets = renamings(twins, ({ dataset }) => dataset);
  const notes = [...deliveries].map(noteOn);
  for (const [from, to] of datasets) {
    if (![...deliveries].some((names) => underDeliveryName(from, ...names) === to))
      notes.push(noteOn([from, to]));
  }

  // A table that has been deleted since goes with its delivery.
  for (const { dataset, delivery } of saved) {
    const name = delivery && deliveries.get(delivery.name);
    if (name && !twins.some(([run]) => run.dataset === dataset))
      datasets.set(dataset, underDeliveryName(dataset, delivery.name, name));
  }
  // Two datasets of one backup never become one, since the settings of either would be lost.
  const staying = (await backup.datasets()).filter((dataset) => !datasets.has(dataset));
  for (const [from, to] of datasets) if (staying.includes(to)) datasets.delete(from);

  const redated = new Map(twins.flatMap(([run, { key }]) => (run.key === key ? [] : [[run.key, key]])));
  const summaries = new Map(saved.map((run) => [run.key + run.dataset, run]));
  const renamed = entries.flatMap((entry): Entry[] => {
    const { shelf, key, parts } = entry;
    const dataset = datasets.get(entry.dataset) ?? entry.dataset;
    if (shelf === "decisions")
      return [{ ...entry, dataset, parts: { ...parts, run: redated.get(String(parts.run)) ?? parts.run } }];
    if (redated.has(key)) return [];
    const run = shelf === "runs" ? summaries.get(key + entry.dataset) : undefined;
    if (!run) return [{ ...entry, dataset }];
    const name = run.delivery && deliveries.get(run.delivery.name);
    const summary = {
      ...Object(parts.summary),
      dataset,
      ...(name && { delivery: { ...run.delivery, name } }),
    };
    return [{ ...entry, dataset, parts: { ...parts, summary } }];
  });
  return { entries: renamed, notes };
}

const noteOn = ([from, to]: [string, string]) =>
  `${quote(from)} is now called ${quote(to)}, and keeps that name.`;

async function summariesIn(history: History): Promise<RunSummary[]> {
  const summaries: RunSummary[] = [];
  for (const dataset of await history.datasets()) summaries.push(...(await runSummaries(history, dataset)));
  return summaries;
}

/** A new name leaves a run its key. A new date does not, but a delivery's table is known by its check too. */
function twinsOf(saved: readonly RunSummary[], present: readonly RunSummary[]): Twins[] {
  const marksOf = ({ key, dataset, delivery }: RunSummary) => [
    key + dataset,
    key,
    ...(delivery ? [delivery.id + delivery.table] : []),
  ];
  const known = new Map(present.flatMap((run) => marksOf(run).map((mark) => [mark, run])));
  return saved.flatMap((run) =>
    marksOf(run)
      .flatMap((mark) => known.get(mark) ?? [])
      .slice(0, 1)
      .map((twin): Twins => [run, twin]),
  );
}

/** The present name for each old one that none of its runs has any more. */
function renamings(twins: readonly Twins[], nameOf: (run: RunSummary) => string | undefined) {
  const names = new Map<string, string>();
  for (const [from, to] of twins.map((pair) => pair.map(nameOf)))
    if (from !== undefined && to !== undefined && names.get(from) !== from) names.set(from, to);
  return new Map([...names].filter(([from, to]) => from !== to));
}
