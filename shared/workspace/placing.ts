import { compareTexts, maxBy } from "../basics/lists.ts";
import { count, formatNumber } from "../basics/wording.ts";
import { History } from "../history/history.ts";
import { dateKey, dateKeyOf } from "../history/keys.ts";
import { nameAndDate, timestampOf } from "../history/naming.ts";
import type { RunSummary } from "../history/run.ts";
import type { HistoryStore } from "../history/store.ts";
import type { Workspace } from "./workspace.ts";

/** Shares of the columns of either that both have. */
const GREATLY_DIFFERENT = 0.5;
const FAMILIAR = 0.9;

/** Files dropped together, in the order to check them in: by date, and those without one last, by name. */
export function inDateOrder<File extends { name: string }>(files: readonly File[]): File[] {
  const timestampIn = ({ name }: File) => timestampOf(nameAndDate(name).date ?? "9999-12-31");
  return files.toSorted((a, b) => timestampIn(a) - timestampIn(b) || compareTexts(a.name, b.name));
}

/** A reason to ask before a file joins the dataset that its name suggests. */
export type Doubt =
  { kind: "different"; dataset: string; shared: number } | { kind: "familiar"; dataset: string };

export async function doubtAbout(
  { history }: Workspace,
  dataset: string,
  columns: readonly { name: string }[],
): Promise<Doubt | undefined> {
  const names = new Set(columns.map(({ name }) => name));
  const compare = async (other: string) => {
    const [run] = await history.runs(other, (await history.runKeys(other)).slice(-1), ["metrics"]);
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

/** The run that a file would only repeat: the one that stands for its date, if it has the same data. */
export async function sameRun(
  { history }: Workspace,
  { dataset, date, fingerprint }: Pick<RunSummary, "dataset" | "date" | "fingerprint">,
): Promise<string | undefined> {
  const ofDate = (await history.runKeys(dataset)).filter((key) => dateKeyOf(key) === dateKey(date));
  const [run] = await history.runs(dataset, ofDate.slice(-1), ["summary"]);
  return run?.summary.fingerprint === fingerprint ? run.summary.key : undefined;
}

/** The name with the first number that no dataset has taken. */
export async function freeName({ history }: Workspace, name: string): Promise<string> {
  const taken = new Set(await history.datasets());
  let number = 2;
  while (taken.has(`${name} ${number}`)) number++;
  return `${name} ${number}`;
}

/** What became of files that were dropped together. The last of `runs` is the one on screen. */
export function describeBatch(dropped: number, runs: readonly Pick<RunSummary, "dataset">[]): string {
  const files = count(dropped, "file");
  const checked = runs.length < dropped ? `${formatNumber(runs.length)} of ${files}` : files;
  const datasets = new Set(runs.map(({ dataset }) => dataset)).size;
  return datasets > 1
    ? `Checked ${checked} as ${count(datasets, "dataset")}.`
    : `Checked ${checked} in date order. This is the latest.`;
}

/** History as it will be once a run has moved to another date. */
export class HistoryWithout extends History {
  constructor(
    store: HistoryStore,
    private readonly leaving?: string,
  ) {
    super(store);
  }

  override async runKeys(dataset: string): Promise<string[]> {
    return (await super.runKeys(dataset)).filter((key) => key !== this.leaving);
  }
}
