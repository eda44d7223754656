import type { Progress } from "../basics/progress.ts";
import { shareOut } from "../basics/share-out.ts";
import type { PackedColumn } from "../table/builder.ts";
import { ColumnBuilder } from "../table/builder.ts";
import type { BuildWorker } from "../table/remote-builder.ts";
import { RemoteBuilder } from "../table/remote-builder.ts";
import { NULL } from "../table/string-dictionary.ts";
import type { InputFile } from "./input.ts";
import type { TableBuilder } from "./table.ts";

// One thread scans the file, and others build the dictionaries of its costliest columns. Each column stays on one
// thread, so there are no dictionaries to merge.

/** So many are read in the time that a thread takes to get up to speed. */
const BYTES_PER_THREAD = 2 ** 24;
/** The reader runs ahead of the workers by at most so many chunks and bytes. */
const [CHUNKS_AHEAD, BYTES_AHEAD] = [32, 2 ** 27];
/** Columns are shared out once so many rows have shown what they hold. */
const TELLING_ROWS = 100;
/** Roughly, to send a cell, to look one up among few texts and among many, and to keep a byte. */
const NANOSECONDS = { send: 30, few: 18, many: 110, byte: 2 };

export interface Collector {
  builder: TableBuilder;
  /** The nanoseconds that a byte of a chunk takes this thread, and then any worker that helps to make the chunks. */
  costPerByte: readonly number[];
  feed(chunk: Uint8Array): void;
  end(): void;
}

export interface Chunk {
  bytes: Uint8Array;
  /** The share of the file that has come with it. */
  done?: number;
}

export const workersFor = (
  { size = Infinity }: InputFile,
  workers: readonly BuildWorker[] = [],
): BuildWorker[] => workers.slice(0, Math.floor(size / BYTES_PER_THREAD));

/** Feeds every chunk to the collector, whose builder then has all the columns. */
export async function collect(
  collector: Collector,
  chunks: AsyncIterable<Chunk>,
  workers: readonly BuildWorker[],
  progress: Progress,
): Promise<void> {
  const { builder } = collector;
  let remote: RemoteBuilder[] | undefined;
  let bytesFed = 0;
  const sent: Promise<unknown>[][] = [];
  for await (const { bytes, done } of chunks) {
    collector.feed(bytes);
    bytesFed += bytes.length;
    if (workers.length > 0 && builder.rows >= TELLING_ROWS) remote ??= handOver(collector, workers, bytesFed);
    builder.expect(done);
    sent.push(remote?.map(({ taken }) => taken) ?? []);
    if (sent.length > Math.min(CHUNKS_AHEAD, BYTES_AHEAD / bytes.length))
      await Promise.all(sent.shift() ?? []);
    await progress({ label: "Reading", done, rows: builder.rows });
  }
  collector.end();
  if (!remote) return;
  const { columns, rows } = builder;
  // This thread packs its own columns while the others catch up.
  const theirs = new Map<ColumnBuilder, Promise<PackedColumn>>(
    remote.map((column) => [column, column.finish(rows)]),
  );
  const packed = await Promise.all(columns.map(async (column) => theirs.get(column) ?? column.pack(rows)));
  columns.splice(0, packed.length, ...packed.map(ColumnBuilder.holding));
}

function handOver(
  { builder: { columns, rows }, costPerByte }: Collector,
  workers: readonly BuildWorker[],
  bytesFed: number,
) {
  const begun = columns.map((column) => column.pack(rows));
  const { send, few, many, byte } = NANOSECONDS;
  const handed = shareOut([...columns.keys()], workers, {
    costOf: (at) =>
      few * (rows - begun[at].counts[NULL]) +
      (many - few) * begun[at].counts.length +
      byte * begun[at].bytes.length,
    costOfHanding: (at) => send * (rows - begun[at].counts[NULL]),
    busy: costPerByte.map((cost) => cost * bytesFed),
  });
  return Array.from(handed, ([at, worker]) => {
    const remote = new RemoteBuilder(worker, at, begun[at]);
    columns[at] = remote;
    return remote;
  });
}

export async function* measuredChunks({ size, chunks }: InputFile): AsyncIterable<Chunk> {
  let bytesRead = 0;
  for await (const bytes of chunks()) {
    bytesRead += bytes.length;
    yield { bytes, done: size && Math.min(1, bytesRead / size) };
  }
}
