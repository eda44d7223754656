import { copyBytes, encoded } from "../basics/bytes.ts";
import { sharedBuffer } from "../basics/memory.ts";
import type { CellSpans } from "./builder.ts";
import { ColumnBuilder, noSpans, type PackedColumn } from "./builder.ts";
import { MAX_SPANS } from "./dictionary-builder.ts";

/** The dictionaries of a table do not fit in the processor's cache together, so a batch grows with its own. */
const [MIN_BATCH_BYTES, MAX_BATCH_BYTES] = [2 ** 17, 2 ** 21];
const [LENGTH, HEAD_BYTES] = [4, 8];

/** Some of a column's cells, one after another in a buffer: each its row, its length and its bytes. */
export interface Batch {
  view: DataView;
  length: number;
  expectedRows: number;
}

/** Builds columns on another thread, each known by its position in the table. */
export interface BuildWorker {
  begin(position: number, cells: PackedColumn): Promise<void>;
  /** Gives the bytes of the column's distinct texts so far. */
  add(position: number, batch: Batch): Promise<number>;
  finish(position: number, rows: number): Promise<PackedColumn>;
}

const spans = noSpans();

export function addBatch(column: ColumnBuilder, { view, length, expectedRows }: Batch): void {
  const { rows, starts, ends } = spans;
  column.expectedRows = expectedRows;
  for (let head = 0; head < length; ) {
    let size = 0;
    for (; size < MAX_SPANS && head < length; size++) {
      rows[size] = view.getInt32(head, true);
      starts[size] = head + HEAD_BYTES;
      head = ends[size] = head + HEAD_BYTES + view.getInt32(head + LENGTH, true);
    }
    spans.size = size;
    column.take(view, spans);
  }
}

/** Collects a column's cells here, and has another thread look them up. `finish` takes the place of `pack`. */
export class RemoteBuilder extends ColumnBuilder {
  /** Settles once the other thread has taken all that was sent so far. */
  taken: Promise<unknown>;
  #view: DataView = new DataView(new ArrayBuffer(0));
  #length = 0;
  #room = 0;
  #spare: DataView[] = [];
  #textBytes: number;

  constructor(
    private readonly worker: BuildWorker,
    private readonly position: number,
    begun: PackedColumn,
  ) {
    super();
    this.#textBytes = begun.bytes.length;
    this.taken = worker.begin(position, begun);
  }

  override take(source: DataView, { rows, starts, ends, size }: CellSpans): void {
    let needed = HEAD_BYTES * size;
    for (let at = 0; at < size; at++) needed += ends[at] - starts[at];
    if (this.#length + needed > this.#room) this.#startBatch(needed);
    const view = this.#view;
    let head = this.#length;
    for (let at = 0; at < size; at++) {
      view.setInt32(head, rows[at], true);
      view.setInt32(head + LENGTH, ends[at] - starts[at], true);
      copyBytes(source, starts[at], ends[at], view, head + HEAD_BYTES);
      head += HEAD_BYTES + ends[at] - starts[at];
    }
    this.#length = head;
  }

  override setText(row: number, text: string | null): void {
    if (text === null) return;
    const { view, length } = encoded(text);
    this.setBytes(row, view, 0, length);
    this.flush();
  }

  override get textBytes(): number {
    return this.#textBytes;
  }

  override pack(): never {
    throw new Error("the column is on another thread.");
  }

  async finish(rows: number): Promise<PackedColumn> {
    this.flush();
    this.#send();
    return (await Promise.all([this.worker.finish(this.position, rows), this.taken]))[0];
  }

  #send(): void {
    const batch = { view: this.#view, length: this.#length, expectedRows: this.expectedRows };
    const added = this.worker.add(this.position, batch).then((textBytes) => {
      this.#textBytes = textBytes;
      this.#spare.push(batch.view);
    });
    this.taken = Promise.all([this.taken, added]);
    // After a fault of the reader's own, nobody waits for it.
    this.taken.catch(() => {});
  }

  #startBatch(needed: number): void {
    this.#send();
    const wanted = Math.max(MIN_BATCH_BYTES, needed, Math.min(MAX_BATCH_BYTES, 2 * this.#textBytes));
    this.#room = 2 ** Math.ceil(Math.log2(wanted));
    this.#spare = this.#spare.filter(({ byteLength }) => byteLength >= this.#room);
    this.#view = this.#spare.pop() ?? new DataView(sharedBuffer(this.#room));
    this.#length = 0;
  }
}
