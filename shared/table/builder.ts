import { resized } from "../basics/indices.ts";
import { type DictionaryColumn, type Grouping, groupingOf } from "./column.ts";
import type { Spans } from "./dictionary-builder.ts";
import { DictionaryBuilder, MAX_SPANS } from "./dictionary-builder.ts";
import { ShortTexts } from "./short-texts.ts";
import { type PackedStrings, StringDictionary } from "./string-dictionary.ts";

/** A column with this share of different values, after so many rows, is taken to go on like that. */
const MOSTLY_NEW = { share: 0.9, rows: 2 ** 16 };

/** A column with at most so many texts, after so many rows, is worth a cache. */
const FEW_TEXTS = { most: 4096, rows: 2 ** 13 };

const batchCodes = new Int32Array(MAX_SPANS);

export interface CellSpans extends Spans {
  rows: Int32Array;
}

export const noSpans = (): CellSpans => ({
  rows: new Int32Array(MAX_SPANS),
  starts: new Int32Array(MAX_SPANS),
  ends: new Int32Array(MAX_SPANS),
  size: 0,
});

/** A column's cells as plain arrays, which can pass between threads. */
export type PackedColumn = Grouping & PackedStrings;

/** Collects a column's cells in row order. Rows that are never set are null. */
export class ColumnBuilder {
  /** The rows that the whole file is likely to have. */
  expectedRows = 0;
  #dictionary = new DictionaryBuilder();
  #shortTexts?: ShortTexts;
  #codes: Int32Array = new Int32Array(64);
  #isSized = false;
  #finished?: PackedColumn;
  #codeAtStart?: Map<number, number>;
  #source: DataView = new DataView(new ArrayBuffer(0));
  readonly #waiting = noSpans();

  /** One whose work was done on another thread, or in an earlier pass. */
  static holding(cells: PackedColumn): ColumnBuilder {
    const builder = new ColumnBuilder();
    builder.#finished = cells;
    return builder;
  }

  /** One that goes on where another thread has left off. */
  static continuing(cells: PackedColumn): ColumnBuilder {
    const builder = new ColumnBuilder();
    builder.#dictionary = DictionaryBuilder.holding(StringDictionary.from(cells));
    builder.#codes = cells.codes;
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
    if (this.#waiting.size > 0) this.take(this.#source, this.#waiting);
    this.#waiting.size = 0;
  }

  /** Takes in at most `MAX_SPANS` cells, in the order of their rows. */
  take(source: DataView, cells: CellSpans): void {
    const { rows, size } = cells;
    if (rows[0] >= FEW_TEXTS.rows && this.#dictionary.size <= FEW_TEXTS.most) {
      this.#shortTexts ??= new ShortTexts(this.#dictionary);
      this.#shortTexts.internAll(source, cells, batchCodes);
    } else this.#dictionary.internAll(source, cells, batchCodes);
    const codes = this.#codesUpTo(rows[size - 1]);
    for (let at = 0; at < size; at++) codes[rows[at]] = batchCodes[at];
    if (rows[0] >= MOSTLY_NEW.rows && this.expectedRows > 0 && !this.#isSized) this.#size(rows[size - 1]);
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

  /** The bytes of its distinct texts so far. */
  get textBytes(): number {
    return this.#dictionary.byteLength;
  }

  pack(rows: number): PackedColumn {
    if (this.#finished) return this.#finished;
    this.flush();
    const { bytes, offsets, size } = this.#dictionary.texts();
    if (rows > this.#codes.length) this.#codes = resized(this.#codes, rows);
    return { bytes, offsets, ...groupingOf(this.#codes.subarray(0, rows), size) };
  }

  build(rows: number): DictionaryColumn {
    const { bytes, offsets, codes, counts } = this.pack(rows);
    return { texts: new StringDictionary(bytes, offsets), codes, counts };
  }

  #size(rowsSoFar: number): void {
    this.#isSized = true;
    if (this.#dictionary.size > MOSTLY_NEW.share * rowsSoFar)
      this.#dictionary.expect(this.expectedRows / rowsSoFar);
  }

  #codesUpTo(row: number): Int32Array {
    if (row >= this.#codes.length)
      this.#codes = resized(
        this.#codes,
        row < this.expectedRows ? this.expectedRows : Math.ceil(row * 1.5) + 1,
      );
    return this.#codes;
  }
}

export function encodeColumn(texts: readonly (string | null)[]): DictionaryColumn {
  const builder = new ColumnBuilder();
  for (const [row, text] of texts.entries()) builder.setText(row, text);
  return builder.build(texts.length);
}
