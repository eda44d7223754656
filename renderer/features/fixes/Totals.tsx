import { count, formatNumber } from "../../../shared/basics/wording.ts";
import type { Result } from "./fixing.ts";

export const rowsInAndOut = (rows: { in: number; out: number }): string =>
  rows.in === rows.out ? count(rows.in, "row") : `${formatNumber(rows.in)} → ${count(rows.out, "row")}`;

/** What all the steps do together. */
export function Totals({ outcome: { rows, cells } }: { outcome: Result<"outcome"> }) {
  const parts = [
    rows.merged > 0 ? `${formatNumber(rows.merged)} merged` : [],
    rows.removed > 0 ? `${formatNumber(rows.removed)} removed` : [],
    `${count(cells, "cell")} changed`,
  ];
  return (
    <p role="status">
      <strong>{rowsInAndOut(rows)}</strong> <span className="muted">· {parts.flat().join(" · ")}</span>
    </p>
  );
}
