import { maxBy, memoize } from "../../basics/lists.ts";
import { DECIMAL_MARKS, numberForm, readNumber } from "../../parse/number.ts";
import { outlineOf } from "../../parse/shape.ts";
import type { Column } from "../../table/column.ts";
import type { Lines } from "./lines.ts";

/** A column of numbers, read before the table is typed. */
export interface Figures {
  name: string;
  /** NaN where the cell is no number. */
  valueAt(row: number): number;
  /** The size of the cell's last digit. */
  unitAt(row: number): number;
}

export const figuresOf = ({ table, body }: Lines): Figures[] =>
  table.columns.flatMap((column, at) =>
    body.kinds[at] === "number" ? figures(column, body.valuesOf(at)) : [],
  );

function figures({ name, texts, codes }: Column, sample: readonly string[]): Figures {
  const mark = maxBy(
    DECIMAL_MARKS,
    (tried) => sample.filter((text) => !Number.isNaN(readNumber(text, tried))).length,
  );
  const formOf = memoize((outline: string) => numberForm(outline, mark ?? "."));
  const [values, isRead] = [new Float64Array(texts.size), new Uint8Array(texts.size)];
  return {
    name: name.trim(),
    valueAt(row) {
      const code = codes[row];
      if (!isRead[code]) values[code] = formOf(outlineOf(texts.at(code)))?.read(texts.at(code)) ?? Number.NaN;
      isRead[code] = 1;
      return values[code];
    },
    unitAt: (row) => 10 ** -(formOf(outlineOf(texts.at(codes[row])))?.decimals ?? 0),
  };
}

/** What a total may say of the rows above it, for one column. */
export class Tally {
  sum = 0;
  count = 0;
  /** The values other than zero. */
  terms = 0;
  min = Infinity;
  max = -Infinity;

  add(value: number): void {
    if (Number.isNaN(value)) return;
    this.sum += value;
    this.count++;
    if (value !== 0) this.terms++;
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
  }

  plus(other: Tally): Tally {
    return Object.assign(new Tally(), {
      sum: this.sum + other.sum,
      count: this.count + other.count,
      terms: this.terms + other.terms,
      min: Math.min(this.min, other.min),
      max: Math.max(this.max, other.max),
    });
  }

  get largest(): number {
    return Math.max(Math.abs(this.min), Math.abs(this.max));
  }
}
