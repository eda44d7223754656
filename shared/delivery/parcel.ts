import { UserError } from "../basics/errors.ts";
import { visible } from "../basics/wording.ts";
import { readFileName } from "../history/file-name.ts";
import type { LeftOut } from "../history/membership.ts";
import { isExtra } from "../read/extras.ts";
import type { InputFile } from "../read/input.ts";
import { isDatabase } from "../read/read.ts";

const TABLE_FILE = /\.(?:csv|tsv|tab|psv|txt|dat|xls[xmb]?|ods|parquet|jsonl?|ndjson|gz|zip|db|sqlite3?)$/i;

/** What was sent together. */
export interface Parcel<File = InputFile> {
  /** That of its folder, archive or file, without the date. */
  name: string;
  /** The date in its own name, or else the latest in those of its files. */
  date?: string;
  files: File[];
  skipped: LeftOut[];
}

export const NOT_FOLLOWED = "Links and inner folders are not followed.";

export function parcelOf<File extends { name: string }>(
  fullName: string,
  files: File[],
  skipped: LeftOut[],
): Parcel<File> {
  const { dataset, date } = readFileName(fullName);
  const dates = files.flatMap(({ name }) => readFileName(name).date ?? []);
  return { name: dataset, date: date ?? dates.sort().at(-1), files, skipped };
}

export const hasOpenLog = (log: string): UserError =>
  new UserError(
    `The database has changes that are still in ${visible(log)}. Close the program that uses it, or copy it with VACUUM INTO.`,
  );

/** Tells the tables in a folder or an archive from its other files, by their paths in it. */
export function sortOut<File extends { size?: number }>(entries: Iterable<[path: string, file: File]>) {
  const [files, skipped]: [File[], LeftOut[]] = [[], []];
  for (const [path, file] of entries) {
    if (path.endsWith("-wal") && file.size) throw hasOpenLog(path);
    if (TABLE_FILE.test(path) && !isExtra(path)) files.push(file);
    else skipped.push({ name: path, reason: "It is not a table." });
  }
  return { files, skipped };
}

/** The tables in a zip archive. Any other file stands for itself, as does an archive with one table, under its own name. */
export async function unpack(file: InputFile): Promise<Pick<Parcel, "files" | "skipped">> {
  const { files, skipped } = sortOut(
    /\.zip$/i.test(file.name) ? await (await import("../read/zip.ts")).zippedFiles(file) : [],
  );
  const hasSeveral = files.length > 1 || (files.length === 1 && (await isDatabase(files[0])));
  return { files: hasSeveral ? files : [file], skipped };
}
