import { compareTexts, maxBy } from "../basics/lists.ts";
import { freeName } from "../basics/names.ts";
import { formerSheet } from "../delivery/sheets.ts";
import { readFileName } from "../history/file-name.ts";
import { dateKey, dateKeyOf } from "../history/keys.ts";
import type { RunSummary } from "../history/run.ts";
import type { Reading } from "../read/settings.ts";
import { lastRun } from "./stored-runs.ts";
import type { Workspace } from "./workspace.ts";

/** Shares of the columns of either that both have. */
const GREATLY_DIFFERENT = 0.5;
const FAMILIAR = 0.9;

/** A reason to ask before a file joins the dataset that its name suggests. */
export type Doubt =
  | { kind: "different"; dataset: string; shared: number }
  | { kind: "familiar"; dataset: string }
  | { kind: "sameDate"; dataset: string; date: string; earlier: string };

export async function doubtAbout(
  { history }: Workspace,
  dataset: string,
  columns: readonly { name: string }[],
): Promise<Doubt | undefined> {
  const names = new Set(columns.map(({ name }) => name));
  const compare = async (other: string) => {
    const run = await lastRun(history, other, ["metrics"]);
    const known = run?.metrics.columns ?? [];
    const shared = known.filter(({ name }) => names.has(name)).length;
    return run && { dataset: other, shared, likeness: shared / (known.length + names.size - shared) };
  };
  const named = await compare(dataset);
  if (named)
    return named.likeness < GREATLY_DIFFERENT
      ? { kind: "different", dataset, shared: named.shared }
      : undefined;
  const others = await Promise.all((await history.datasets()).map(compare));
  const likest = maxBy(others, (other) => other?.likeness ?? 0);
  return likest && likest.likeness >= FAMILIAR ? { kind: "familiar", dataset: likest.dataset } : undefined;
}

/** A file replaces the one of its date unasked only if it is plainly a version of that one. */
export async function doubtAboutDate(
  workspace: Workspace,
  { dataset, date, fingerprint, file }: Pick<RunSummary, "dataset" | "date" | "fingerprint" | "file">,
): Promise<Doubt | undefined> {
  const run = (await revisionsOf(workspace, dataset, date)).at(-1);
  const originalOf = (name: string) => readFileName(name).original.toLowerCase();
  const isVersion = !run || run.fingerprint === fingerprint || originalOf(run.file) === originalOf(file);
  return isVersion ? undefined : { kind: "sameDate", dataset, date, earlier: run.file };
}

/** The runs of a date, oldest first. The last one stands for it. */
async function revisionsOf({ history }: Workspace, dataset: string, date: string): Promise<RunSummary[]> {
  const keys = (await history.runKeys(dataset)).filter((key) => dateKeyOf(key) === dateKey(date));
  return (await history.runs(dataset, keys, ["summary"])).map(({ summary }) => summary);
}

/** The correction that a file would undo, by bringing back the data that it replaced. */
export async function correctionUndoneBy(
  workspace: Workspace,
  { dataset, date, fingerprint }: Pick<RunSummary, "dataset" | "date" | "fingerprint">,
): Promise<RunSummary | undefined> {
  const revisions = await revisionsOf(workspace, dataset, date);
  const standing = revisions.at(-1);
  const hasSameData = (run?: RunSummary) => run?.fingerprint === fingerprint;
  return revisions.some(hasSameData) && !hasSameData(standing) ? standing : undefined;
}

/** The run that a file would only repeat: the one that stands for its date, if it has the same data. */
export async function sameRun(
  workspace: Workspace,
  { dataset, date, fingerprint }: Pick<RunSummary, "dataset" | "date" | "fingerprint">,
): Promise<string | undefined> {
  const run = (await revisionsOf(workspace, dataset, date)).at(-1);
  return run?.fingerprint === fingerprint ? run.key : undefined;
}

export async function freeDatasetName({ history }: Workspace, name: string): Promise<string> {
  const taken = await history.datasets();
  return freeName(name, (candidate) => taken.includes(candidate));
}

/** The dataset that holds a sheet of a series of workbooks, whatever it has been renamed to. */
export async function datasetOfKnownSheet(
  { history }: Workspace,
  series: string,
  reading: Reading,
): Promise<string | undefined> {
  const earlier = [];
  for (const dataset of await history.datasets()) {
    const run = await lastRun(history, dataset, ["summary", "detail"]);
    if (!run) continue;
    const { name, read } = run.detail.source;
    if (readFileName(name).dataset === series) earlier.push({ ...run.summary, read });
  }
  const latestFirst = earlier.sort((a, b) => compareTexts(b.key, a.key));
  return (latestFirst.find(({ read }) => read.sheet === reading.sheet) ?? formerSheet(reading, latestFirst))
    ?.dataset;
}
