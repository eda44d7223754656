import type { Progress } from "../basics/progress.ts";
import type { PackedColumn } from "../table/builder.ts";
import type { Layout } from "./delimited/dialect.ts";
import type { InputFile } from "./input.ts";
import type { TableBuilder } from "./table.ts";

/** So many are read in the time that a thread takes to start. */
const BYTES_PER_THREAD = 2 ** 23;
const [CHUNKS_IN_FLIGHT, BYTES_IN_FLIGHT] = [16, 2 ** 28];

/** The columns that one thread or pass takes in: every `step`th, from the `first`. */
export interface Share {
  first: number;
  step: number;
}

/** What a thread must know to make sense of the chunks. */
export type Job =
  { format: "csv"; layout: Layout } | { format: "jsonl" } | { format: "parquet"; isInt96: boolean };

export interface Collector {
  builder: TableBuilder;
  /** `done` is the share of the file that has come so far. */
  feed(chunk: Uint8Array, done?: number): void;
  /** The columns of its share, by their positions. */
  finish(): Map<number, PackedColumn>;
}

/** Gets the same bytes on another thread, and takes in its share of the columns. */
export interface ScanWorker {
  begin(job: Job, share: Share): Promise<void>;
  feed(chunk: Uint8Array, done?: number): Promise<void>;
  finish(): Promise<Map<number, PackedColumn>>;
}

export const helpersFor = (
  { size = Infinity }: InputFile,
  workers: readonly ScanWorker[] = [],
): ScanWorker[] => workers.slice(0, Math.floor(size / BYTES_PER_THREAD));

/** Feeds every chunk to a collector here and to the workers, and gives the columns of all. */
export async function collect<Own extends Collector>(
  job: Job,
  start: (share: Share) => Own,
  chunks: AsyncIterable<{ chunk: Uint8Array; done?: number }>,
  workers: readonly ScanWorker[],
  progress: Progress,
): Promise<{ rows: Own; columns: Map<number, PackedColumn> }> {
  const step = workers.length + 1;
  const rows = start({ first: 0, step });
  const sent = [workers.map((worker, at) => worker.begin(job, { first: at + 1, step }))];
  for await (const { chunk, done } of chunks) {
    const inFlight = sent.push(workers.map((worker) => worker.feed(chunk, done)));
    rows.feed(chunk, done);
    if (inFlight > CHUNKS_IN_FLIGHT || inFlight * chunk.length > BYTES_IN_FLIGHT)
      await Promise.all(sent.shift() ?? []);
    await progress({ label: "Reading", done, rows: rows.builder.rows });
  }
  const [theirs, ours] = [workers.map((worker) => worker.finish()), rows.finish()];
  await Promise.all(sent.flat());
  return {
    rows,
    columns: new Map([ours, ...(await Promise.all(theirs))].flatMap((columns) => [...columns])),
  };
}

export function packShare(
  { columns, rows }: TableBuilder,
  { first, step }: Share,
): Map<number, PackedColumn> {
  return new Map(columns.flatMap((column, at) => (at % step === first ? [[at, column.pack(rows)]] : [])));
}

export async function* measuredChunks({ size, chunks }: InputFile) {
  let bytesRead = 0;
  for await (const chunk of chunks()) {
    bytesRead += chunk.length;
    yield { chunk, done: size && Math.min(1, bytesRead / size) };
  }
}
