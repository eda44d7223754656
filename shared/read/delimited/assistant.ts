import type { Packed } from "../../table/builder.ts";
import { RowCollector, type Share } from "./collector.ts";
import type { Layout } from "./dialect.ts";

/** Reads the same bytes as the main thread and takes in some of the columns, which is most of the work of reading. */
export class Assistant {
  #rows?: RowCollector;

  begin(layout: Layout, share: Share): void {
    this.#rows = new RowCollector(layout, share);
  }

  feed(chunk: Uint8Array, done?: number): void {
    this.#rows?.feed(chunk);
    this.#rows?.builder.expect(done);
  }

  /** Its columns, each with its position. */
  finish(): [number, Packed][] {
    if (!this.#rows) return [];
    const { builder, share } = this.#rows;
    this.#rows.end();
    return builder.columns.flatMap((column, at): [number, Packed][] => {
      if (at % share.step !== share.first) return [];
      const { codes, texts } = column.build(builder.rows);
      return [[at, { codes, bytes: texts.bytes, offsets: texts.offsets }]];
    });
  }
}

/** An Assistant as it is called from another thread. */
export type Assistance = {
  [Call in keyof Assistant]: (...given: Parameters<Assistant[Call]>) => Promise<ReturnType<Assistant[Call]>>;
};
