import { quote } from "../basics/wording.ts";
import type { History } from "../history/history.ts";
import type { RunSummary } from "../history/run.ts";
import type { Entry } from "../history/store.ts";
import { localDate } from "./dates.ts";
import { underDeliveryName } from "./deliveries.ts";
import { lastingPartOf } from "./moved-keys.ts";
import { runSummaries } from "./stored-runs.ts";

/** A run of a backup, and the same run as the workspace has it now. */
type Twins = [saved: RunSummary, present: RunSummary];

/**
 * A backup's entries under the names that their datasets and deliveries have now, so that a restore does not bring
 * back a second copy of what was renamed or moved. Gives a sentence on each new name and place.
 */
export async function underPresentNames(entries: readonly Entry[], backup: History, present: History) {
  const saved = await summariesIn(backup);
  const twins = twinsOf(saved, await summariesIn(present));
  const [moved, unmoved] = [twins.filter(wasMovedAlone), twins.filter((pair) => !wasMovedAlone(pair))];
  const deliveries = renamings(unmoved, ({ delivery }) => delivery?.name);
  const datasets = renamings(unmoved, ({ dataset }) => dataset);
  const notes = [...deliveries].map(noteOn);
  for (const [from, to] of datasets) {
    if (![...deliveries].some((names) => underDeliveryName(from, ...names) === to))
      notes.push(noteOn([from, to]));
  }
  notes.push(...moved.map(noteOnMove));

  // A table that has been deleted since goes with its delivery.
  for (const { dataset, delivery } of saved) {
    const name = delivery && deliveries.get(delivery.name);
    if (name && !unmoved.some(([run]) => run.dataset === dataset))
      datasets.set(dataset, underDeliveryName(dataset, delivery.name, name));
  }
  // A dataset that ended when its last run was moved away has its rules where that run went.
  for (const [{ dataset }, twin] of moved) {
    const hasEnded =
      (await present.runKeys(dataset)).length === 0 &&
      saved.every((run) => run.dataset !== dataset || moved.some(([other]) => other === run));
    if (hasEnded) datasets.set(dataset, twin.dataset);
  }
  // Two datasets of one backup never become one, since the settings of either would be lost.
  const taken = new Set((await backup.datasets()).filter((dataset) => !datasets.has(dataset)));
  for (const [from, to] of datasets) {
    if (taken.has(to)) datasets.delete(from);
    taken.add(to);
  }

  const rekeyed = twins.filter(([run, twin]) => run.key !== twin.key);
  const elsewhere = new Map(rekeyed.map(([run, twin]) => [run.key + run.dataset, twin]));
  const summaries = new Map(saved.map((run) => [run.key + run.dataset, run]));
  const renamed = entries.flatMap((entry): Entry[] => {
    const { shelf, key, parts } = entry;
    const dataset = datasets.get(entry.dataset) ?? entry.dataset;
    if (shelf === "decisions") {
      const twin = elsewhere.get(String(parts.run) + entry.dataset);
      return [
        twin
          ? { ...entry, dataset: twin.dataset, parts: { ...parts, run: twin.key } }
          : { ...entry, dataset },
      ];
    }
    if (elsewhere.has(key + entry.dataset)) return [];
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
  // As in a move, a decision also stays wherever other runs rely on it.
  for (const [run, twin] of moved) {
    const dataset = datasets.get(run.dataset) ?? run.dataset;
    if (dataset === twin.dataset) continue;
    for (const decision of await backup.decisionsOutlasting(run.dataset, run.key))
      renamed.push({ dataset, shelf: "decisions", key: decision.id, parts: decision });
  }
  return { entries: renamed, notes };
}

/** Such a run says nothing about the name of the dataset that it left. */
const wasMovedAlone = ([saved, present]: Twins) => saved.key !== present.key && !present.delivery;

const noteOnMove = ([, { file, dataset, date }]: Twins) =>
  `${quote(file)} is now in ${quote(dataset)}, ${localDate(date)}, and stays there.`;

const noteOn = ([from, to]: [string, string]) =>
  `${quote(from)} is now called ${quote(to)}, and keeps that name.`;

async function summariesIn(history: History): Promise<RunSummary[]> {
  const summaries: RunSummary[] = [];
  for (const dataset of await history.datasets()) summaries.push(...(await runSummaries(history, dataset)));
  return summaries;
}

/**
 * A new name leaves a run its key. A move leaves it the key's end, which is too short to go by alone.
 * A delivery's table is known by its check too.
 */
function twinsOf(saved: readonly RunSummary[], present: readonly RunSummary[]): Twins[] {
  const marksOf = ({ key, dataset, delivery, file, fingerprint }: RunSummary) => [
    key + dataset,
    key,
    ...(delivery ? [delivery.id + delivery.table] : []),
    lastingPartOf(key) + fingerprint,
    lastingPartOf(key) + file,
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
