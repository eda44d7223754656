import { stringify } from "csv-stringify/browser/esm/sync";
import type { Checked } from "../check/check.ts";
import type { Report } from "../check/report.ts";
import { cellAt } from "../table/column.ts";

const ROWS_PER_CHUNK = 10_000;

/** Every flagged cell of every finding that stands, as CSV for programs: the values are exactly as they were read. */
export function* flaggedCellsCsv(
  report: Report,
  { table, flags }: Pick<Checked, "table" | "flags">,
): Generator<string> {
  yield stringify([["finding", "row", "line", "column", "value", "suggestion", "group"]]);
  for (const { id, status } of report.findings) {
    const own = flags.get(id);
    if (!own || (status !== "open" && status !== "confirmed")) continue;
    for (let start = 0; start < own.rows.length; start += ROWS_PER_CHUNK) {
      const records = [...own.rows.subarray(start, start + ROWS_PER_CHUNK)].flatMap((row) => {
        const cells =
          own.columns.length > 0
            ? own.columns.map((column) => [column.name, cellAt(column, row)])
            : [[null, null]];
        return cells.map((cell) => [
          id,
          row + 1,
          table.lines[row],
          ...cell,
          own.suggest?.(row),
          own.groupOf?.(row),
        ]);
      });
      yield stringify(records, { quoted_match: /[\r\n]/ });
    }
  }
}
