import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { visible } from "../shared/basics/wording.ts";
import { type Parcel, whySkipped } from "../shared/delivery/contents.ts";
import { readFileName } from "../shared/history/file-name.ts";
import type { InputFile } from "../shared/read/input.ts";
import { isDatabase } from "../shared/read/read.ts";
import { attempt, hasOpenLog, inputFile, STANDARD_INPUT } from "./files.ts";

export interface LocalParcel extends Parcel {
  /** The date in its own name, or else the latest in those of its files. */
  date?: string;
  /** All that is read on disk. */
  paths: string[];
  isOneFile: boolean;
}

/** What some paths hold: the files themselves, or those in a folder or a zip archive. */
export async function parcelAt(given: readonly string[]): Promise<LocalParcel> {
  const [files, skipped, paths]: [InputFile[], Parcel["skipped"], string[]] = [[], [], []];
  let hasFolder = false;
  async function addFolder(folder: string) {
    hasFolder = true;
    for (const entry of await attempt(`read ${folder}`, () => readdir(folder, { withFileTypes: true }))) {
      const reason = entry.isFile() ? whySkipped(entry.name) : "Links and inner folders are not followed.";
      if (reason) skipped.push({ name: entry.name, reason });
      else await addFile(join(folder, entry.name));
    }
  }
  async function addFile(path: string) {
    paths.push(path);
    const file = await inputFile(path);
    const packed = /\.zip$/i.test(path)
      ? [...(await (await import("../shared/read/zip.ts")).zippedFiles(file))]
      : [];
    const log = packed.find(([name, { size }]) => name.endsWith("-wal") && size);
    if (log) throw hasOpenLog(visible(log[0]));
    const tables = packed.filter(([name]) => !whySkipped(name)).map(([, table]) => table);
    // The reader unpacks a single table itself, under the archive's name.
    files.push(...(tables.length > 1 || (tables[0] && (await isDatabase(tables[0]))) ? tables : [file]));
    for (const [name] of packed) {
      const reason = whySkipped(name);
      if (reason) skipped.push({ name, reason });
    }
  }
  for (const path of given) {
    const isFolder =
      path !== STANDARD_INPUT && (await attempt(`read ${path}`, () => stat(path))).isDirectory();
    await (isFolder ? addFolder(path) : addFile(path));
  }
  const { dataset, date } = readFileName(basename(resolve(given.length > 1 ? dirname(given[0]) : given[0])));
  const latest = files
    .flatMap(({ name }) => readFileName(name).date ?? [])
    .sort()
    .at(-1);
  return {
    name: dataset,
    date: date ?? latest,
    files,
    skipped,
    paths,
    isOneFile: !hasFolder && files.length === 1 && !(await isDatabase(files[0])),
  };
}
