import { compareTexts } from "../basics/lists.ts";
import { count, formatNumber } from "../basics/wording.ts";
import { nameAndDate, timestampOf } from "../history/naming.ts";
import type { RunSummary } from "../history/run.ts";

/** Files dropped together, in the order to check them in: by date, and those without one last, by name. */
export function inDateOrder<File extends { name: string }>(files: readonly File[]): File[] {
  const timestampIn = ({ name }: File) => timestampOf(nameAndDate(name).date ?? "9999-12-31");
  return files.toSorted((a, b) => timestampIn(a) - timestampIn(b) || compareTexts(a.name, b.name));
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
