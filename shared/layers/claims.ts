import type { Detection } from "../findings/detection.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { type Grouping, rowsWith } from "../table/column.ts";
import { type Shelf, shelved } from "../table/shelf.ts";
import { NULL } from "../table/texts.ts";

/** Keeps one cause to one finding: a cell belongs to the first detection that claims it. */
export class Claims {
  readonly #claimed = new Map<ColumnProfile, Uint8Array>();
  readonly #claimedRows = new Map<ColumnProfile, Int32Array[]>();
  readonly #sound = new Map<ColumnProfile, Grouping>();

  constructor(readonly shelf?: Shelf) {}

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
    this.#sound.delete(column);
    return own.length > 0 || rows.length === 0
      ? { ...detection, flags: { ...detection.flags, rows: own } }
      : undefined;
  }

  /** The column with its claimed cells and its blanks as nulls: what is left to learn from. */
  sound(column: ColumnProfile): Grouping {
    const sound = this.#sound.get(column) ?? this.#withoutUnsound(column);
    this.#sound.set(column, sound);
    return sound;
  }

  #withoutUnsound(column: ColumnProfile): Grouping {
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
    return shelved({ codes, counts }, this.shelf);
  }
}
