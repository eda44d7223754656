import { escapeFormula, quoted } from "../basics/csv.ts";
import { UserError } from "../basics/errors.ts";
import { formatNumber } from "../basics/wording.ts";
import { cellAt } from "../table/column.ts";
import type { Range } from "./page.ts";
import type { FlaggedTable } from "./view.ts";

const MAX_CELLS = 2_000_000;
const SPLITS_A_CELL = /[\t\r\n"]/;

/** A range as a spreadsheet pastes it: tabs between cells, and nothing that it would run as a formula. */
export function copyOf(
  { table }: FlaggedTable,
  rows: Int32Array,
  { top, bottom, left, right }: Range,
): string {
  const [copied, columns] = [rows.subarray(top, bottom), table.columns.slice(left, right)];
  if (copied.length * columns.length > MAX_CELLS) {
    throw new UserError(`At most ${formatNumber(MAX_CELLS)} cells can be copied at once. Select fewer.`);
  }
  return Array.from(copied, (row) =>
    columns.map((column) => quoted(escapeFormula(cellAt(column, row) ?? ""), SPLITS_A_CELL)).join("\t"),
  ).join("\n");
}
