import type { Range } from "@e965/xlsx";
import { indices, lowerBound, resized } from "../../basics/indices.ts";
import { ColumnBuilder } from "../../table/builder.ts";
import type { DictionaryColumn } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { decode } from "../byte-list.ts";
import { enforce, enforceDensity, limitOf } from "../limits.ts";

const LARGEST_CELL = limitOf("cellSize");
/** In bytes. A shorter text is hashed again sooner than it is looked up. */
const LONG_TEXT = 200;

/** A sheet's cells. A line has a slot once it has a cell, and its slot is its row in each column. Lines count from 1, and positions from 0. */
export interface Sheet {
  /** The line of each slot. */
  lines: Int32Array;
  /** The slots that are not blank, from the top. */
  filled: Int32Array;
  /** Those that have a cell, by position. */
  columns: Map<number, DictionaryColumn>;
  /** How many have a value. */
  cells: number;
  merges: Range[];
  /** By position, the last line with a fraction that was stored as a number. */
  lastFractions: number[];
  /** By position, the lines with a formula that has no stored result. */
  uncalculated: Map<number, number[]>;
}

/** What every kind of workbook puts a sheet's cells in. Empty rows and columns cost nothing. */
export class Grid {
  filledRows = 0;
  readonly #merges: Range[] = [];
  readonly #builders: (ColumnBuilder | undefined)[] = [];
  readonly #positions: number[] = [];
  readonly #lastFractions: number[] = [];
  readonly #uncalculated = new Map<number, number[]>();
  #lines = new Int32Array(64);
  #isFilled = new Uint8Array(64);
  /** Needed only once a writer has gone back to an earlier line. */
  #slotOfLine?: Map<number, number>;
  #slots = 0;
  #slot = -1;
  #line = 0;
  #cells = 0;

  /** The bytes must stay as they are until `flush`, and for good if they are those of the shared strings. */
  setBytes(
    line: number,
    position: number,
    source: DataView,
    start: number,
    end: number,
    isShared = false,
  ): void {
    if (start === end) return;
    if (end - start > LARGEST_CELL) enforce("cellSize", end - start, line);
    const builder = this.#builderAt(line, position);
    if (isShared && end - start > LONG_TEXT) builder.setShared(this.#slot, source, start, end);
    else builder.setBytes(this.#slot, source, start, end);
    if (this.#isFilled[this.#slot]) return;
    const first = source.getUint8(start);
    const isVisible = first > 0x20 && first < 0x80;
    if (isVisible || decode(new Uint8Array(source.buffer, source.byteOffset), start, end).trim())
      this.#fill();
  }

  setText(line: number, position: number, text: string): void {
    if (text === "") return;
    if (text.length > LARGEST_CELL) enforce("cellSize", text.length, line);
    this.#builderAt(line, position).setText(this.#slot, text);
    if (!this.#isFilled[this.#slot] && text.trim()) this.#fill();
  }

  /** The text is that of a stored number. */
  setNumber(line: number, position: number, text: string): void {
    this.setText(line, position, text);
    if (text.includes(".")) this.markFraction(line, position);
  }

  markFraction(line: number, position: number): void {
    if (line > this.#lastFractions[position]) this.#lastFractions[position] = line;
  }

  markUncalculated(line: number, position: number): void {
    const lines = this.#uncalculated.get(position) ?? [];
    this.#uncalculated.set(position, lines);
    lines.push(line);
  }

  merge(range: Range): void {
    this.#merges.push(range);
  }

  flush(): void {
    for (const position of this.#positions) {
      const builder = this.#builders[position];
      builder?.flush();
      enforce("columnSize", builder?.textBytes ?? 0);
    }
  }

  finish(): Sheet {
    const lines = this.#lines.subarray(0, this.#slots);
    const filled = indices(this.#slots, (slot) => this.#isFilled[slot] === 1);
    if (this.#slotOfLine) filled.sort((a, b) => lines[a] - lines[b]);
    const columns = new Map(
      this.#builders.flatMap((builder, position) =>
        builder ? [[position, builder.build(this.#slots)]] : [],
      ),
    );
    return {
      lines,
      filled,
      columns,
      cells: this.#cells,
      merges: this.#merges,
      lastFractions: this.#lastFractions,
      uncalculated: this.#uncalculated,
    };
  }

  #fill(): void {
    this.#isFilled[this.#slot] = 1;
    this.filledRows++;
  }

  #builderAt(line: number, position: number): ColumnBuilder {
    if (line !== this.#line) this.#goTo(line);
    this.#cells++;
    return this.#builders[position] ?? this.#addColumn(position);
  }

  #addColumn(position: number): ColumnBuilder {
    enforce("columns", position + 1);
    enforceDensity(this.#slots * this.#positions.push(position), this.#cells);
    while (this.#builders.length <= position) {
      this.#builders.push(undefined);
      this.#lastFractions.push(0);
    }
    const builder = new ColumnBuilder();
    this.#builders[position] = builder;
    return builder;
  }

  #goTo(line: number): void {
    if (line < this.#line)
      this.#slotOfLine ??= new Map(
        Array.from(this.#lines.subarray(0, this.#slots), (known, at) => [known, at]),
      );
    const slot = this.#slotOfLine?.get(line) ?? this.#addSlot(line);
    // A batch must be in the order of its rows.
    if (slot < this.#slot) this.flush();
    this.#slot = slot;
    this.#line = line;
  }

  #addSlot(line: number): number {
    enforceDensity(this.#slots * this.#positions.length, this.#cells);
    if (this.#slots === this.#lines.length) {
      this.#lines = resized(this.#lines, 2 * this.#slots);
      this.#isFilled = resized(this.#isFilled, 2 * this.#slots);
    }
    this.#lines[this.#slots] = line;
    this.#slotOfLine?.set(line, this.#slots);
    return this.#slots++;
  }
}

/** A cell that is merged down over several records is the value of each. Counts are left as they were. */
export function fillMergedDown({ lines, filled, columns, merges }: Sheet, firstRecord: number): void {
  const filledLines = filled.map((slot) => lines[slot]);
  for (const { s: start, e: end } of merges) {
    const [codes, firstLine] = [columns.get(start.c)?.codes, start.r + 1];
    if (!codes || firstLine < firstRecord) continue;
    const top = lowerBound(filledLines, firstLine);
    const code = filledLines[top] === firstLine ? codes[filled[top]] : NULL;
    for (let at = top; filledLines[at] <= end.r + 1; at++) codes[filled[at]] = code;
  }
}
