import { compareNames, groupBy } from "../basics/lists.ts";
import { count, formatNumber } from "../basics/wording.ts";
import { readFileName, stemOf } from "../history/file-name.ts";
import { timestampOf } from "../history/naming.ts";
import type { RunSummary } from "../history/run.ts";

/** Files dropped together, in the order to check them in: by date, then by name as people count, each before its versions. */
export function inDateOrder<File extends { name: string }>(files: readonly File[]): File[] {
  const named = files.map((file) => {
    const { date = "9999-12-31", original } = readFileName(file.name);
    return { file, timestamp: timestampOf(date), original, stem: stemOf(file.name) };
  });
  return named
    .sort(
      (a, b) =>
        a.timestamp - b.timestamp || compareNames(a.original, b.original) || compareNames(a.stem, b.stem),
    )
    .map(({ file }) => file);
}

/** Whether the order is only a guess: several files of one dataset have no date in their names. */
export function isOrderInDoubt(files: readonly { name: string }[]): boolean {
  const undated = files.map(({ name }) => readFileName(name)).filter(({ date }) => date === undefined);
  const ofDatasets = [...groupBy(undated, ({ dataset }) => dataset).values()];
  return ofDatasets.some((names) => new Set(names.map(({ original }) => original)).size > 1);
}

/** An order with one item at another place, or at the nearest end. */
export const movedTo = <Item>(order: readonly Item[], item: Item, place: number): Item[] =>
  order.filter((other) => other !== item).toSpliced(Math.max(0, place), 0, item);

/** What became of files that were dropped together. The last of `runs` is the one on screen. */
export function describeBatch(
  dropped: number,
  runs: readonly Pick<RunSummary, "dataset" | "file" | "delivery">[],
): string {
  const deliveries = new Set(runs.map(({ delivery }) => delivery?.name));
  const files = deliveries.has(undefined) ? count(dropped, "file") : count(dropped, "delivery", "deliveries");
  const checked = runs.length < dropped ? `${formatNumber(runs.length)} of ${files}` : files;
  const datasets = new Set(runs.map(({ dataset, delivery }) => delivery?.name ?? dataset)).size;
  const order = runs.every(({ file, delivery }) => delivery ?? readFileName(file).date)
    ? "in date order. This is the latest"
    : "in turn. This is the last";
  return datasets > 1
    ? `Checked ${checked} as ${count(datasets, "dataset")}.`
    : `Checked ${checked} ${order}.`;
}
