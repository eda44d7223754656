import { resized } from "../basics/indices.ts";
import { type DictionaryColumn, type Grouping, groupingOf } from "./column.ts";
import { DictionaryBuilder, MAX_SPANS } from "./dictionary-builder.ts";
import { type PackedStrings, StringDictionary } from "./string-dictionary.ts";

/** A column with this share of different values so far is taken to go on like that. */
const MOSTLY_NEW = 0.8;

const batchCodes = new Int32Array(MAX_SPANS);

/** A column's cells as plain arrays, which can pass between threads. */
export type PackedColumn = Grouping & PackedStrings;

/** Collects a column's cells in row order. Rows that are never set are null. */
export class ColumnBuilder {
  readonly #dictionary = new DictionaryBuilder();
  #codes: Int32Array = new Int32Array(64);
  #expected = 0;
  #finished?: PackedColumn;
  #codeAtStart?: Map<number, number>;
  #source: DataView = new DataView(new ArrayBuffer(0));
  readonly #waiting = {
    rows: new Int32Array(MAX_SPANS),
    starts: new Int32Array(MAX_SPANS),
    ends: new Int32Array(MAX_SPANS),
    size: 0,
  };

  /** One whose work was done on another thread, or in an earlier pass. */
  static holding(cells: PackedColumn): ColumnBuilder {
    const builder = new ColumnBuilder();
    builder.#finished = cells;
    return builder;
  }

  /** The bytes are taken in batches, so they must stay as they are until `flush`. */
  setBytes(row: number, source: DataView, start: number, end: number): void {
    const waiting = this.#waiting;
    if (source !== this.#source) {
      this.flush();
      this.#source = source;
    }
    waiting.rows[waiting.size] = row;
    waiting.starts[waiting.size] = start;
    waiting.ends[waiting.size] = end;
    if (++waiting.size === MAX_SPANS) this.flush();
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

  /** For a text that many rows may refer to: within one unchanging source, it is known again by where it starts. */
  setShared(row: number, source: DataView, start: number, end: number): void {
    this.flush();
    this.#codeAtStart ??= new Map();
    const code = this.#codeAtStart.get(start) ?? this.#dictionary.intern(source, start, end);
    this.#codeAtStart.set(start, code);
    this.#codesUpTo(row)[row] = code;
  }

  /** Prepares for the rows of the whole file, going by those so far. */
  expect(rows: number, soFar: number): void {
    this.#expected = rows;
    if (this.#dictionary.size > MOSTLY_NEW * soFar) this.#dictionary.expect(rows / soFar);
  }

  /** The bytes of its distinct texts so far. */
  get textBytes(): number {
    return this.#dictionary.byteLength;
  }

  pack(rows: number): PackedColumn {
    this.flush();
    const { bytes, offsets, size } = this.#dictionary.texts();
    if (rows > this.#codes.length) this.#codes = resized(this.#codes, rows);
    return { bytes, offsets, ...groupingOf(this.#codes.subarray(0, rows), size) };
  }

  build(rows: number): DictionaryColumn {
    const { bytes, offsets, codes, counts } = this.#finished ?? this.pack(rows);
    return { texts: new StringDictionary(bytes, offsets), codes, counts };
  }

  #codesUpTo(row: number): Int32Array {
    if (row >= this.#codes.length)
      this.#codes = resized(this.#codes, row < this.#expected ? this.#expected : Math.ceil(row * 1.5));
    return this.#codes;
  }
}

export function encodeColumn(texts: readonly (string | null)[]): DictionaryColumn {
  const builder = new ColumnBuilder();
  for (const [row, text] of texts.entries()) builder.setText(row, text);
  return builder.build(texts.length);
}
