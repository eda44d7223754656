import * as z from "zod";
import { fromBlob, gather, type InputFile } from "../read/input.ts";
import { ReadSettings } from "../read/settings.ts";
import type { History } from "./history.ts";
import { currentRevisions, dateKey, dateKeyOf } from "./keys.ts";
import type { RunSummary } from "./run.ts";
import type { Change } from "./store.ts";

// Only where a plan says `keepLatest` does history hold files: those of the latest two dates, so that a correction
// still has the date before it to be compared with.

export const KEPT_DATES = 2;
/** A record is one JSON text, which can be only so long. */
export const MAX_KEPT_MEGABYTES = 200;
const BYTES_PER_PIECE = 3 * 2 ** 13;

const KeptFile = z.object({ name: z.string(), read: ReadSettings, gzip: z.base64() });

const piped = (bytes: Uint8Array<ArrayBuffer>, through: GenericTransformStream) =>
  new Response(new Blob([bytes]).stream().pipeThrough(through));

/** The record that keeps a run's file. Undefined for a file that is too large to keep. */
export async function keptFile(
  { dataset, key }: RunSummary,
  file: InputFile,
  read: ReadSettings = {},
): Promise<Change | undefined> {
  const { bytes, isWhole } = await gather(file.chunks(), (length) => length > MAX_KEPT_MEGABYTES * 1e6);
  if (!isWhole) return undefined;
  const packed = new Uint8Array(await piped(bytes, new CompressionStream("gzip")).arrayBuffer());
  let gzip = "";
  for (let at = 0; at < packed.length; at += BYTES_PER_PIECE)
    gzip += btoa(String.fromCharCode(...packed.subarray(at, at + BYTES_PER_PIECE)));
  return { dataset, shelf: "files", key, parts: { name: file.name, read, gzip } };
}

/** Stores a saved run's file, if there is one to keep, and removes those that are no longer wanted. */
export async function keepLatest(
  history: History,
  dataset: string,
  file: Change | undefined,
  isKeeping: boolean,
): Promise<void> {
  const wanted = isKeeping ? currentRevisions(await history.runKeys(dataset)).slice(-KEPT_DATES) : [];
  const stale = (await history.store.keys(dataset, "files")).filter((key) => !wanted.includes(key));
  const changes = [
    ...(file && wanted.includes(file.key) ? [file] : []),
    ...stale.map((key): Change => ({ dataset, shelf: "files", key })),
  ];
  if (changes.length > 0) await history.store.write(changes);
}

/** The file of the run before a date, if it was kept. */
export async function keptBefore(
  history: History,
  dataset: string,
  date: string,
): Promise<{ file: InputFile; read: ReadSettings } | undefined> {
  const key = (await history.runKeys(dataset)).findLast((other) => dateKeyOf(other) < dateKey(date));
  return key === undefined ? undefined : keptOf(history, dataset, key);
}

/** A run's own file, if it was kept. */
export async function keptOf(
  history: History,
  dataset: string,
  key: string,
): Promise<{ file: InputFile; read: ReadSettings } | undefined> {
  if (!(await history.store.keys(dataset, "files")).includes(key)) return undefined;
  const [kept] = await history.read(dataset, "files", [key], KeptFile);
  if (!kept) return undefined;
  const text = atob(kept.gzip);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return {
    file: fromBlob(kept.name, await piped(packed, new DecompressionStream("gzip")).blob()),
    read: kept.read,
  };
}
