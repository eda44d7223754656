import { compareNames, compareTexts, groupBy } from "../basics/lists.ts";
import { quote } from "../basics/wording.ts";
import { readFileName, stemOf } from "../history/file-name.ts";
import type { LeftOut } from "../history/membership.ts";

/** A number that would count the files of a series tells tables apart where `known` has such parts, as `part_1`. */
export function tableOfFile(fileName: string, known: readonly string[]): string {
  const { dataset, date, original } = readFileName(fileName);
  const isPart = (table: string) => {
    const named = readFileName(table);
    return table !== dataset && named.dataset === dataset && named.date === undefined;
  };
  return date === undefined && known.some(isPart) ? original : dataset;
}

/** Each file with its table's name, in an order that does not depend on how they were given. */
export function withTableNames<File extends { name: string }>(
  files: readonly File[],
  known: readonly string[] = [],
): [File, string][] {
  const read = files
    .toSorted((a, b) => compareTexts(a.name, b.name))
    .map((file) => ({ file, ...readFileName(file.name) }));
  const series = groupBy(read, ({ dataset }) => dataset);
  return read.map(({ file, dataset, date, original }) => [
    file,
    date === undefined && series.get(dataset)?.length !== 1 ? original : tableOfFile(file.name, known),
  ]);
}

/** Of `orders.csv`, `orders (1).csv` and `orders copy.csv`, only the latest version is a table. */
export function latestVersions<File extends { name: string }>(all: readonly File[]) {
  const [files, skipped]: [File[], LeftOut[]] = [[], []];
  const isCopy = ({ name }: File) => Number(/copy(?: \(\d+\))?$/i.test(stemOf(name)));
  const unmarked = ({ name }: File) =>
    readFileName(name).original + name.normalize().slice(stemOf(name).length);
  for (const versions of groupBy(all, unmarked).values()) {
    // File managers number the parts of a whole in this way too, and none of those may go unchecked.
    if (versions.every(({ name }) => /\(\d+\)$/.test(stemOf(name)))) {
      files.push(...versions);
      continue;
    }
    const [latest, ...others] = versions.sort(
      (a, b) => isCopy(a) - isCopy(b) || compareNames(stemOf(b.name), stemOf(a.name)),
    );
    // An archive may have files of the very same name in several folders.
    files.push(latest, ...others.filter(({ name }) => name === latest.name));
    const reason = `It is another version of ${quote(latest.name)}, which was checked.`;
    skipped.push(...others.flatMap(({ name }) => (name === latest.name ? [] : { name, reason })));
  }
  return { files, skipped };
}
