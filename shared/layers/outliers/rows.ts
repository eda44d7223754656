import { countBy } from "../../basics/lists.ts";
import { count, formatNumber, plural, quoteAll } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { Profile } from "../../profile/profile.ts";
import { contentOf } from "../content.ts";
import { bar, suchAs } from "../explain.ts";

const MIN_COLUMNS = 3;
const SHOWN_COLUMNS = 8;

/** A row that is far out in many columns at once is one thing, such as a total among its parts, and gets one finding. */
export function withFarRowsApart(
  detections: readonly Detection[],
  table: Profile,
  checkedColumns: number,
): Detection[] {
  const columnsByRow = countBy(
    detections.flatMap(({ flags }) => [...flags.rows]),
    (row) => row,
  );
  const farRows = new Set(
    columnsByRow
      .filter(([, columns]) => columns >= Math.max(MIN_COLUMNS, checkedColumns / 2))
      .map(([row]) => row),
  );
  if (farRows.size === 0) return [...detections];

  const involved = detections.filter(({ flags }) => flags.rows.some((row) => farRows.has(row)));
  const beside = involved.flatMap(({ flags }) => flags.columns);
  const ofRows: Detection = {
    layer: "outliers",
    kind: "numeric",
    columns: [],
    importance: "low",
    standing: involved.every(({ standing }) => standing) ? "note" : undefined,
    dimension: "accuracy",
    flags: { rows: Int32Array.from(farRows).sort(), columns: [] },
    seen: contentOf(table.columns),
    explain: (rows, cite) => ({
      headline: `${count(rows.length, "row")} ${plural(rows.length, "is", "are")} far from the rest in ${formatNumber(beside.length)} columns at once`,
      example: `${suchAs(rows)}${cite(rows[0])}, in ${quoteAll(beside.map(({ name }) => name))}. ${plural(rows.length, "It may be a total", "They may be totals")}, or in another unit.`,
      evidence: { kind: "bars", of: "rows", bars: barsByColumn(involved, rows) },
    }),
  };
  const ofCells = detections.map((detection) => ({
    ...detection,
    flags: { ...detection.flags, rows: detection.flags.rows.filter((row) => !farRows.has(row)) },
  }));
  return [ofRows, ...ofCells.filter(({ flags }) => flags.rows.length > 0)];
}

function barsByColumn(detections: readonly Detection[], rows: Int32Array) {
  const shown = new Set(rows);
  return detections
    .slice(0, SHOWN_COLUMNS)
    .map(({ columns, flags }) => bar(columns[0], flags.rows.filter((row) => shown.has(row)).length, true));
}
