import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { NOT_FOLLOWED, type Parcel, parcelOf, sortOut, unpack } from "../shared/delivery/parcel.ts";
import { isDatabase } from "../shared/read/read.ts";
import { attempt, inputFile, STANDARD_INPUT } from "./files.ts";

export interface LocalParcel extends Parcel {
  /** All that is read on disk. */
  paths: string[];
  isOneFile: boolean;
}

/** What some paths hold: the files themselves, or those in a folder or a zip archive. */
export async function parcelAt(given: readonly string[]): Promise<LocalParcel> {
  const [files, skipped, paths]: [Parcel["files"], Parcel["skipped"], string[]] = [[], [], []];
  let hasFolder = false;
  for (const path of given) {
    const isFolder =
      path !== STANDARD_INPUT && (await attempt(`read ${path}`, () => stat(path))).isDirectory();
    hasFolder ||= isFolder;
    paths.push(...(isFolder ? await tablesIn(path, skipped) : [path]));
  }
  for (const path of paths) {
    const held = await unpack(await inputFile(path));
    files.push(...held.files);
    skipped.push(...held.skipped);
  }
  return {
    ...parcelOf(basename(resolve(given.length > 1 ? dirname(given[0]) : given[0])), files, skipped),
    paths,
    isOneFile: !hasFolder && files.length === 1 && !(await isDatabase(files[0])),
  };
}

/** The paths of a folder's tables. Its other entries are added to `skipped`. */
async function tablesIn(folder: string, skipped: Parcel["skipped"]): Promise<string[]> {
  const entries = await attempt(`read ${folder}`, () => readdir(folder, { withFileTypes: true }));
  // Without sizes, since a database's log is looked for when the database is opened.
  const sorted = sortOut<{ path: string; size?: number }>(
    entries.filter((entry) => entry.isFile()).map(({ name }) => [name, { path: join(folder, name) }]),
  );
  skipped.push(
    ...sorted.skipped,
    ...entries.filter((entry) => !entry.isFile()).map(({ name }) => ({ name, reason: NOT_FOLLOWED })),
  );
  return sorted.files.map(({ path }) => path);
}
