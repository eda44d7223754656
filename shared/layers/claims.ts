import type { Detection } from "../findings/detection.ts";
import type { ColumnProfile } from "../profile/profile.ts";
import { type Grouping, rowsWith } from "../table/column.ts";
import { type SpillStore, spilled } from "../table/spill.ts";
import { NULL } from "../table/string-dictionary.ts";

/** Ensures that a cell is in one finding only: it belongs to the first detection that claims it. */
export class Claims {
  readonly #claimed = new Map<ColumnProfile, Uint8Array>();
  readonly #claimedRows = new Map<ColumnProfile, Int32Array[]>();
  readonly #clean = new Map<ColumnProfile, Grouping>();

  constructor(readonly spill?: SpillStore) {}

  /** Gives the detection without the cells that were claimed before, or nothing if none are left. */
  claim(detection: Detection): Detection | undefined {
    const { rows, columns, groupOf } = detection.flags;
    if (columns.length !== 1 || groupOf) return detection;
    const [column] = columns;
    const claimed = this.#claimed.get(column) ?? new Uint8Array(column.codes.length);
    this.#claimed.set(column, claimed);
    const unclaimed = rows.filter((row) => !claimed[row]);
    for (const row of unclaimed) claimed[row] = 1;
    this.#claimedRows.set(column, [...(this.#claimedRows.get(column) ?? []), unclaimed]);
    this.#clean.delete(column);
    return unclaimed.length > 0 || rows.length === 0
      ? { ...detection, flags: { ...detection.flags, rows: unclaimed } }
      : undefined;
  }

  /**
   * The column with its claimed cells and its blanks as nulls, so that later layers do not learn from known
   * errors.
   */
  clean(column: ColumnProfile): Grouping {
    const clean = this.#clean.get(column) ?? this.#withoutDirty(column);
    this.#clean.set(column, clean);
    return clean;
  }

  #withoutDirty(column: ColumnProfile): Grouping {
    const dirty = [...(this.#claimedRows.get(column) ?? []), rowsWith(column, column.blanks)];
    if (dirty.every(({ length }) => length === 0)) return { codes: column.codes, counts: column.counts };
    const [codes, counts] = [column.codes.slice(), column.counts.slice()];
    for (const rows of dirty) {
      for (const row of rows) {
        counts[codes[row]]--;
        counts[NULL]++;
        codes[row] = NULL;
      }
    }
    return spilled({ codes, counts }, this.spill);
  }
}
