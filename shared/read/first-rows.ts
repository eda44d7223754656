import { silent } from "../basics/progress.ts";
import { fromBlob, gather, type InputFile } from "./input.ts";
import { readTable } from "./read.ts";
import type { ReadOptions, Table } from "./table.ts";

/** A smaller file is read whole in about the same time. */
const MIN_FILE_BYTES = 2 ** 24;
const START_BYTES = 2 ** 15;
const LINE_FEED = 0x0a;

/** The first rows of a large text file, to be shown while the rest is read. Undefined for any other file. */
export async function readFirstRows(
  file: InputFile,
  options: Omit<ReadOptions, "progress">,
): Promise<Table | undefined> {
  if ((file.size ?? 0) < MIN_FILE_BYTES) return undefined;
  const { bytes } = await gather(file.chunks(), (length) => length >= START_BYTES);
  const start = fromBlob(
    file.name,
    new Blob([bytes.subarray(0, bytes.lastIndexOf(LINE_FEED, START_BYTES) + 1)]),
  );
  // Other formats cannot be read in part. If the file itself is at fault, reading the whole of it will say so.
  return readTable(start, { ...options, progress: silent }).catch(() => undefined);
}
