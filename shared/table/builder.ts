import { resized } from "../basics/lists.ts";
import { type Cells, groupingOf } from "./column.ts";
import { Dictionary, MOST_SPANS } from "./dictionary.ts";
import { NULL, type PackedTexts, Texts } from "./texts.ts";

const batchCodes = new Int32Array(MOST_SPANS);

/** A column's cells as plain arrays, which can pass between threads. */
export type Packed = Pick<Cells, "codes"> & PackedTexts;

/** Collects a column's cells in row order. Rows that are never set are null. */
export class CellsBuilder {
  readonly #dictionary = new Dictionary();
  #codes: Int32Array = new Int32Array(64);
  #finished?: Texts;
  #source: DataView = new DataView(new ArrayBuffer(0));
  readonly #waiting = {
    rows: new Int32Array(MOST_SPANS),
    starts: new Int32Array(MOST_SPANS),
    ends: new Int32Array(MOST_SPANS),
    size: 0,
  };

  /** One whose work was done on another thread. */
  static holding({ codes, bytes, offsets }: Packed): CellsBuilder {
    const builder = new CellsBuilder();
    builder.#codes = codes;
    builder.#finished = new Texts(bytes, offsets);
    return builder;
  }

  /** The bytes are taken in batches, so they must stay as they are until `flush`. */
  setBytes(row: number, source: DataView, start: number, end: number): void {
    const waiting = this.#waiting;
    if (waiting.size === 0) this.#source = source;
    waiting.rows[waiting.size] = row;
    waiting.starts[waiting.size] = start;
    waiting.ends[waiting.size] = end;
    if (++waiting.size === MOST_SPANS) this.flush();
  }

  flush(): void {
    const { rows, size } = this.#waiting;
    if (size === 0) return;
    this.#dictionary.internAll(this.#source, this.#waiting, batchCodes);
    const codes = this.#codesUpTo(rows[size - 1]);
    for (let at = 0; at < size; at++) codes[rows[at]] = batchCodes[at];
    this.#waiting.size = 0;
  }

  setText(row: number, text: string | null): void {
    if (text === null) return;
    this.flush();
    this.#codesUpTo(row)[row] = this.#dictionary.internText(text);
  }

  /** Makes room at once, which saves growing by steps. */
  expect(rows: number): void {
    if (rows > this.#codes.length) this.#codes = resized(this.#codes, rows);
  }

  /** The first `rows` rows. Codes follow the order of appearance, so the texts of later rows are cut off too. */
  build(rows: number): Cells {
    this.flush();
    this.expect(rows);
    const codes = this.#codes.subarray(0, rows);
    const { bytes, offsets, size } = this.#finished ?? this.#dictionary.texts();
    const { counts } = groupingOf(codes, size);
    const used =
      Math.max(
        NULL,
        counts.findLastIndex((count) => count > 0),
      ) + 1;
    const texts = new Texts(bytes.subarray(0, offsets[used]), offsets.subarray(0, used + 1));
    return { texts, codes, counts: counts.subarray(0, used) };
  }

  #codesUpTo(row: number): Int32Array {
    if (row >= this.#codes.length) this.expect(Math.ceil(row * 1.5));
    return this.#codes;
  }
}

export function cellsOf(texts: readonly (string | null)[]): Cells {
  const builder = new CellsBuilder();
  for (const [row, text] of texts.entries()) builder.setText(row, text);
  return builder.build(texts.length);
}
