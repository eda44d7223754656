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
    this.#rows?.feed(chunk, done);
  }

  finish(): Map<number, Packed> {
    return this.#rows?.finish() ?? new Map();
  }
}

/** An Assistant as it is called from another thread, which `dismiss` ends. */
export type Assistance = {
  [Call in keyof Assistant]: (...given: Parameters<Assistant[Call]>) => Promise<ReturnType<Assistant[Call]>>;
} & { dismiss(): void };
