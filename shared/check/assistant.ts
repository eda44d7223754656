import type { ColumnType } from "../parse/types.ts";
import { type Study, type StudyAssistant, study } from "../profile/study.ts";
import { RowCollector, type Share } from "../read/delimited/collector.ts";
import type { Layout } from "../read/delimited/dialect.ts";
import type { ReadingAssistant } from "../read/delimited/read.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { SourceColumn } from "../read/table.ts";
import type { Packed } from "../table/builder.ts";
import { Texts } from "../table/texts.ts";

/** An Assistant as it is called from another thread, which `dismiss` ends. */
export interface Assistance extends ReadingAssistant, StudyAssistant {
  dismiss(): void;
}

/** Reads and studies some of a large file's columns, while the main thread does the others. */
export class Assistant {
  #rows?: RowCollector;

  begin(layout: Layout, share: Share): void {
    this.#rows = new RowCollector(layout, share);
  }

  feed(chunk: Uint8Array, done?: number): void {
    this.#rows?.feed(chunk, done);
  }

  finish(): Map<number, Packed> {
    const columns = this.#rows?.finish() ?? new Map();
    this.#rows = undefined;
    return columns;
  }

  study(column: SourceColumn, chosen: ColumnType | undefined, settings: ReadSettings): Study {
    return study({ ...column, texts: Texts.from(column.texts) }, chosen, settings);
  }
}
