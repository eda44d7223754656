import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { escapeRegExp } from "../shared/basics/pattern.ts";
import { attempt } from "./files.ts";
import { isLocal } from "./plan-file.ts";

const WILDCARDS: Partial<Record<string, string>> = { "*": ".*", "?": "." };

/** As in Hadoop, `_SUCCESS` and checksums are no data. */
const isData = (name: string) => !/^[._]/.test(name);

/** The files that a job's path stands for, in order: a file, the parts in a folder, or what `*` and `?` match. */
export function partsAt(job: string, path: string): Promise<string[]> {
  const placed = (name: string) => resolve(dirname(job), name);
  const statOf = (name: string) => stat(placed(name)).catch(() => undefined);

  async function entriesOf(folder: string): Promise<string[] | undefined> {
    if (!(await statOf(folder))?.isDirectory()) return undefined;
    return (await readdir(placed(folder))).filter(isData).map((name) => join(folder, name));
  }

  async function matching(pattern: string): Promise<string[]> {
    if (await statOf(pattern)) return [pattern];
    if (!/[*?]/.test(pattern)) return [];
    const source = basename(pattern).replace(/\*+|./gs, (sign) => WILDCARDS[sign[0]] ?? escapeRegExp(sign));
    const fits = new RegExp(`^${source}$`, "s");
    const entries = await Promise.all((await matching(dirname(pattern))).map(entriesOf));
    return entries.flatMap((names = []) => names.filter((name) => fits.test(basename(name))));
  }

  return attempt(`read ${path}`, async () => {
    // An address is refused in its own words when it is opened.
    if (!isLocal(path)) return [path];
    const found = (await matching(path)).map(async (name) => (await entriesOf(name)) ?? [name]);
    return (await Promise.all(found)).flat().sort();
  });
}
