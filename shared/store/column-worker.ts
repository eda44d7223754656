import type { ColumnType } from "../parse/types.ts";
import { type AnalysisWorker, analyzeColumn, type ColumnAnalysis } from "../profile/analysis.ts";
import { RowCollector, type Share } from "../read/delimited/collector.ts";
import type { Layout } from "../read/delimited/dialect.ts";
import type { ScanWorker } from "../read/delimited/read.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { SourceColumn } from "../read/table.ts";
import type { PackedColumn } from "../table/builder.ts";
import { StringDictionary } from "../table/string-dictionary.ts";

/** A ColumnWorker seen from the main thread. */
export interface RemoteColumnWorker extends ScanWorker, AnalysisWorker {
  terminate(): void;
}

/** Reads and analyzes some of a large file's columns, while the main thread does the others. */
export class ColumnWorker {
  #rows?: RowCollector;

  begin(layout: Layout, share: Share): void {
    this.#rows = new RowCollector(layout, share);
  }

  feed(chunk: Uint8Array, done?: number): void {
    this.#rows?.feed(chunk, done);
  }

  finish(): Map<number, PackedColumn> {
    const columns = this.#rows?.finish() ?? new Map();
    this.#rows = undefined;
    return columns;
  }

  analyze(column: SourceColumn, chosen: ColumnType | undefined, settings: ReadSettings): ColumnAnalysis {
    return analyzeColumn({ ...column, texts: StringDictionary.from(column.texts) }, chosen, settings);
  }
}
