import { lowerBound } from "../basics/indices.ts";
import { type Flags, safe } from "../findings/detection.ts";
import type { Fixed } from "../fixes/apply.ts";
import type { Profile } from "../profile/profile.ts";
import { cellAt } from "../table/column.ts";

/** The changed cells of a fixed table as marks for the grid, by column name. What a mark suggests is the old value. */
export function changedCells(fixed: Fixed, remaining: Profile): Map<string, Flags> {
  const { columns, rows } = fixed.draft;
  return new Map(
    columns.map((column, at) => [
      column.name,
      {
        rows: fixed.changedRows(column).map((row) => lowerBound(rows, row)),
        columns: [remaining.columns[at]],
        suggest: (position) => safe(cellAt(column.source, rows[position]) ?? ""),
      },
    ]),
  );
}
