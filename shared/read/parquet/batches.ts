import { type Field, tableFromIPC } from "apache-arrow";
import type { PackedColumn } from "../../table/builder.ts";
import type { Collector, Share } from "../sharing.ts";
import { TableBuilder } from "../table.ts";
import { addValues, withTexts } from "./column.ts";

/** Takes in decoded rows, each chunk being a stream of Arrow's. */
export class BatchCollector implements Collector {
  readonly builder = new TableBuilder();
  #own: [position: number, Field][] = [];

  constructor(
    private readonly isInt96: boolean,
    private readonly share: Share,
  ) {}

  feed(chunk: Uint8Array, done?: number): void {
    const { builder, share } = this;
    const { schema, batches } = tableFromIPC(chunk);
    builder.widen(schema.fields.length);
    this.#own = [...schema.fields.entries()].filter(([at]) => at % share.step === share.first);
    for (const { numRows, data } of batches) {
      const first = builder.rows;
      for (let row = 0; row < numRows; row++) builder.addRow(first + row + 1);
      for (const [at] of this.#own) addValues(builder.columns[at], first, data.children[at], this.isInt96);
    }
    builder.expect(done);
  }

  finish(): Map<number, PackedColumn> {
    const { columns, rows } = this.builder;
    return new Map(
      this.#own.map(([at, { type }]) => {
        const { texts, codes, counts } = withTexts(columns[at].build(rows), type, this.isInt96);
        return [at, { bytes: texts.bytes, offsets: texts.offsets, codes, counts }];
      }),
    );
  }
}
