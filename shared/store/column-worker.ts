import { type Endpoint, transfer, wrap } from "comlink";
import { ThreadLost, UserError } from "../basics/errors.ts";
import { uniqueItems } from "../basics/lists.ts";
import type { ColumnType } from "../parse/types.ts";
import { type AnalysisWorker, analyzeColumn, type ColumnAnalysis } from "../profile/analysis.ts";
import type { CountedTexts } from "../profile/basic.ts";
import type { ParquetDecoder } from "../read/parquet/read.ts";
import type { ReadSettings } from "../read/settings.ts";
import { ColumnBuilder, type PackedColumn } from "../table/builder.ts";
import { addBatch, type Batch, type BuildWorker } from "../table/remote-builder.ts";
import { StringDictionary } from "../table/string-dictionary.ts";

/** One thread scans the file, and cannot keep more than these busy. */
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
export interface RemoteColumnWorker extends BuildWorker, ParquetDecoder, AnalysisWorker {
  terminate(): void;
}

/** A worker for each core but the caller's own. */
export const startPool = ({ cores, start }: Threads): RemoteColumnWorker[] =>
  Array.from({ length: Math.min(cores, MAX_THREADS) - 1 }, () => remoteOf(start()));

function remoteOf({ endpoint, stopped, terminate }: Thread): RemoteColumnWorker {
  const remote = wrap<ColumnWorker>(endpoint);
  // A race with `stopped` would keep every answer in memory for as long as the thread runs.
  const waiting = new Set<(error: Error) => void>();
  let hasStopped = false;
  void stopped
    .catch(() => {})
    .then(() => {
      hasStopped = true;
      for (const reject of waiting) reject(new ThreadLost());
    });
  const answer = <Result>(call: Promise<Result>) => {
    const answered = new Promise<Result>((resolve, reject) => {
      if (hasStopped) return reject(new ThreadLost());
      waiting.add(reject);
      // Between threads, an error keeps only the name of its class.
      const fail = (error: Error) =>
        reject(error.name === "UserError" ? new UserError(error.message) : error);
      void call.then(resolve, fail).finally(() => waiting.delete(reject));
    });
    // Once the main thread has met a fault, nobody waits for the answers that are still due.
    answered.catch(() => {});
    return answered;
  };
  return {
    begin: (...given) => answer(remote.begin(...given)),
    add: (...given) => answer(remote.add(...given)),
    finish: (...given) => answer(remote.finish(...given)),
    open: (...given) => answer(remote.open(...given)),
    decode: (...given) => answer(remote.decode(...given)),
    analyze: (...given) => answer(remote.analyze(...given)),
    terminate,
  };
}

/** Marks a value's arrays to be moved to the other thread, rather than copied. */
function moved<Value extends object>(value: Value): Value {
  const buffersIn = (part: unknown): ArrayBufferLike[] => {
    if (ArrayBuffer.isView(part)) return [part.buffer];
    return part instanceof Object ? Object.values(part).flatMap(buffersIn) : [];
  };
  return transfer(value, uniqueItems(buffersIn(value)));
}

/** Decodes a Parquet file, and builds and analyzes some of a large file's columns, while other threads do the rest. */
export class ColumnWorker {
  readonly #columns: ColumnBuilder[] = [];
  #decoder?: ParquetDecoder;

  async open(file: Uint8Array, program: BufferSource) {
    this.#decoder = new (await import("../read/parquet/decoder.ts")).WasmDecoder();
    return this.#decoder.open(file, program);
  }

  async decode(rowGroups: number[], batchSize: number): Promise<Uint8Array[]> {
    return moved((await this.#decoder?.decode(rowGroups, batchSize)) ?? []);
  }

  begin(position: number, cells: PackedColumn): void {
    this.#columns[position] = ColumnBuilder.continuing(cells);
  }

  add(position: number, batch: Batch): number {
    addBatch(this.#columns[position], batch);
    return this.#columns[position].textBytes;
  }

  finish(position: number, rows: number): PackedColumn {
    const cells = this.#columns[position].pack(rows);
    delete this.#columns[position];
    return moved(cells);
  }

  analyze(column: CountedTexts, chosen: ColumnType | undefined, settings: ReadSettings): ColumnAnalysis {
    return moved(analyzeColumn({ ...column, texts: StringDictionary.from(column.texts) }, chosen, settings));
  }
}
