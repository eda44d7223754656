import type { Detection } from "../findings/detection.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { type Grouping, rowsWith } from "../table/column.ts";
import { NULL } from "../table/texts.ts";

/** Keeps one cause to one finding: a cell belongs to the first detection that claims it. */
export class Claims {
  readonly #claimed = new Map<ColumnProfile, Uint8Array>();
  readonly #claimedRows = new Map<ColumnProfile, Int32Array[]>();

  /** Gives the detection without the cells that were claimed before, or nothing if none are left. */
  claim(detection: Detection): Detection | undefined {
    const { rows, columns, groupOf } = detection.flags;
    if (columns.length !== 1 || groupOf) return detection;
    const [column] = columns;
    const claimed = this.#claimed.get(column) ?? new Uint8Array(column.codes.length);
    this.#claimed.set(column, claimed);
    const own = rows.filter((row) => !claimed[row]);
    for (const row of own) claimed[row] = 1;
    this.#claimedRows.set(column, [...(this.#claimedRows.get(column) ?? []), own]);
    return own.length > 0 || rows.length === 0
      ? { ...detection, flags: { ...detection.flags, rows: own } }
      : undefined;
  }

  /** The column with its claimed cells and its blanks as nulls: what is left to learn from. */
  sound(column: ColumnProfile): Grouping {
    const unsound = [...(this.#claimedRows.get(column) ?? []), rowsWith(column, column.blanks)];
    if (unsound.every(({ length }) => length === 0)) return column;
    const [codes, counts] = [column.codes.slice(), column.counts.slice()];
    for (const rows of unsound) {
      for (const row of rows) {
        counts[codes[row]]--;
        counts[NULL]++;
        codes[row] = NULL;
      }
    }
    return { codes, counts };
  }
}
