import { type Endpoint, transfer, wrap } from "comlink";
import { UserError } from "../basics/errors.ts";
import type { ColumnType } from "../parse/types.ts";
import { type AnalysisWorker, analyzeColumn, type ColumnAnalysis } from "../profile/analysis.ts";
import { RowCollector } from "../read/delimited/collector.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { Collector, Job, ScanWorker, Share } from "../read/sharing.ts";
import type { SourceColumn } from "../read/table.ts";
import type { PackedColumn } from "../table/builder.ts";
import { StringDictionary } from "../table/string-dictionary.ts";

/** Every thread scans every byte of a text file, so more than these gain nothing. */
const MAX_THREADS = 8;

/** A thread that a host has started, on which it exposes a ColumnWorker. */
export interface Thread {
  endpoint: Endpoint;
  /** Settles if the thread ends or fails. */
  stopped: Promise<unknown>;
  terminate(): void;
}

export interface Threads {
  cores: number;
  start(): Thread;
}

/** A ColumnWorker seen from the main thread. */
export interface RemoteColumnWorker extends ScanWorker, AnalysisWorker {
  terminate(): void;
}

/** A worker for each core but the caller's own. */
export const startPool = ({ cores, start }: Threads): RemoteColumnWorker[] =>
  Array.from({ length: Math.min(cores, MAX_THREADS) - 1 }, () => remoteOf(start()));

function remoteOf({ endpoint, stopped, terminate }: Thread): RemoteColumnWorker {
  const remote = wrap<ColumnWorker>(endpoint);
  const death = stopped.then(() => Promise.reject(new Error("a second thread stopped.")));
  death.catch(() => {});
  const answer = <Result>(call: Promise<Result>) => {
    const answered = Promise.race([call, death]).catch((error: Error) => {
      // Between threads, an error keeps only the name of its class.
      throw error.name === "UserError" ? new UserError(error.message) : error;
    });
    // Once the main thread has met a fault, nobody waits for the answers that are still due.
    answered.catch(() => {});
    return answered;
  };
  return {
    begin: (job, share) => answer(remote.begin(job, share)),
    feed: (chunk, done) => answer(remote.feed(chunk, done)),
    finish: () => answer(remote.finish()),
    analyze: (...given) => answer(remote.analyze(...given)),
    terminate,
  };
}

async function collectorFor(job: Job, share: Share): Promise<Collector> {
  if (job.format === "csv") return new RowCollector(job.layout, share);
  if (job.format === "jsonl") return new (await import("../read/json/lines.ts")).LineCollector(share);
  return new (await import("../read/parquet/batches.ts")).BatchCollector(job.isInt96, share);
}

/** Reads and analyzes some of a large file's columns, while other threads do the rest. */
export class ColumnWorker {
  #rows?: Promise<Collector>;

  begin(job: Job, share: Share): void {
    this.#rows = collectorFor(job, share);
  }

  async feed(chunk: Uint8Array, done?: number): Promise<void> {
    (await this.#rows)?.feed(chunk, done);
  }

  async finish(): Promise<Map<number, PackedColumn>> {
    const columns = (await this.#rows)?.finish() ?? new Map<number, PackedColumn>();
    this.#rows = undefined;
    const buffers = [...columns.values()].flatMap((arrays) =>
      Object.values(arrays).map(({ buffer }) => buffer),
    );
    return transfer(columns, buffers);
  }

  analyze(column: SourceColumn, chosen: ColumnType | undefined, settings: ReadSettings): ColumnAnalysis {
    return analyzeColumn({ ...column, texts: StringDictionary.from(column.texts) }, chosen, settings);
  }
}
