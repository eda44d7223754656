import { Problem } from "../basics/problem.ts";
import { figure } from "../basics/wording.ts";
import { cellAt } from "../table/column.ts";
import type { Range } from "./page.ts";
import type { Sheet } from "./view.ts";

const MOST_CELLS = 2_000_000;
const FORMULA_START = /^\s*[=+\-@]/;
const SIGNED_NUMBER = /^[+-][\d.,]+$/;

/** A range as a spreadsheet pastes it: tabs between cells, and nothing that it would run as a formula. */
export function copyOf({ table }: Sheet, rows: Int32Array, { top, bottom, left, right }: Range): string {
  const [copied, columns] = [rows.subarray(top, bottom), table.columns.slice(left, right)];
  if (copied.length * columns.length > MOST_CELLS) {
    throw new Problem(`At most ${figure(MOST_CELLS)} cells can be copied at once. Select fewer.`);
  }
  return Array.from(copied, (row) =>
    columns.map((column) => field(cellAt(column, row) ?? "")).join("\t"),
  ).join("\n");
}

function field(text: string): string {
  const inert = FORMULA_START.test(text) && !SIGNED_NUMBER.test(text) ? `'${text}` : text;
  return /[\t\r\n"]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
