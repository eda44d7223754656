import type { Detection } from "../findings/detection.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { type Grouping, groupingOf } from "../table/column.ts";
import { NULL } from "../table/texts.ts";

/** Keeps one cause to one finding: a cell belongs to the first detection that claims it. */
export class Claims {
  readonly #claimed = new Map<ColumnProfile, Uint8Array>();

  /** Gives the detection without the cells that were claimed before, or nothing if none are left. */
  claim(detection: Detection): Detection | undefined {
    const { rows, columns, groupOf } = detection.flags;
    if (columns.length !== 1 || groupOf) return detection;
    const [column] = columns;
    const claimed = this.#claimed.get(column) ?? new Uint8Array(column.codes.length);
    this.#claimed.set(column, claimed);
    const own = rows.filter((row) => !claimed[row]);
    for (const row of own) claimed[row] = 1;
    return own.length > 0 || rows.length === 0
      ? { ...detection, flags: { ...detection.flags, rows: own } }
      : undefined;
  }

  /** The column with its claimed cells and its blanks as nulls: what is left to learn from. */
  sound(column: ColumnProfile): Grouping {
    const claimed = this.#claimed.get(column);
    if (!claimed && column.blanks.length === 0) return column;
    const codes = column.codes.slice();
    const blanks = new Set(column.blanks);
    for (let row = 0; row < codes.length; row++) {
      if (claimed?.[row] || (blanks.size > 0 && blanks.has(codes[row]))) codes[row] = NULL;
    }
    return groupingOf(codes, column.counts.length);
  }
}
