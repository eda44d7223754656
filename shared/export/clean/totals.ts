import { lowerBound } from "../../basics/indices.ts";
import { count } from "../../basics/wording.ts";
import type { Fixed } from "../../fixes/apply.ts";
import { readNumber } from "../../parse/number.ts";
import { isNumeric } from "../../parse/types.ts";
import { isTotalLine } from "../../read/table.ts";

/** The lines of the totals that the fixes have made untrue. */
export function untrueTotals(fixed: Fixed): number[] {
  const { source, draft, results } = fixed;
  const totals = source.skipped.filter(isTotalLine).map(({ line }) => line);
  if (totals.length === 0 || draft.columns.length < source.columns.length) return totals;

  const removed = results.flatMap((result) => [...result.removed]);
  const isMoved = new Uint8Array(totals.length + 1);
  for (const column of draft.columns.filter(({ source: { majorityType } }) => isNumeric(majorityType))) {
    const { values, codes, decimal } = column.source;
    const differences = new Float64Array(totals.length + 1);
    for (const row of [...fixed.changedRows(column), ...removed]) {
      const now = draft.has(row) ? readNumber(column.at(row) ?? "", decimal) : 0;
      differences[lowerBound(totals, source.lines[row])] += (now || 0) - (values[codes[row]] || 0);
    }
    for (const [at, difference] of differences.entries()) if (Math.abs(difference) > 1e-9) isMoved[at] = 1;
  }
  // A total with no rows of its own sums the totals above it.
  const rowsAbove = totals.map((line) => lowerBound(source.lines, line));
  return totals.filter(
    (_, at) => isMoved[at] || (rowsAbove[at] === rowsAbove[at - 1] && isMoved.subarray(0, at).includes(1)),
  );
}

export const totalsLeftOut = (lines: readonly number[]): string[] =>
  lines.length > 0
    ? [
        `${count(lines.length, "row of totals was", "rows of totals were")} left out, since the fixes change the sums.`,
      ]
    : [];
