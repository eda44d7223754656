import { groupBy } from "../../basics/lists.ts";
import { count, plural, quote } from "../../basics/wording.ts";
import { type Detection, NO_FLAGS } from "../../findings/detection.ts";
import { measurementIn } from "../../history/metrics.ts";
import type { PastRun } from "../../history/past.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { type Grouping, recode, rowsWith } from "../../table/column.ts";
import { combine } from "../../table/combine.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { contentOf } from "../content.ts";
import { suchAs, valueBars } from "../explain.ts";
import type { Context } from "../layer.ts";
import { detectDuplicates } from "./detect.ts";
import { equalRows } from "./exact.ts";

/** In fewer rows a column is unique by chance. */
const MIN_ROWS = 20;

/** The rows that repeat a key or lack a part of it. */
export function brokenKey({ table }: Context, key: readonly ColumnProfile[]): Detection[] {
  const parts: Grouping[] = key.map((column) =>
    column.blanks.length > 0 ? recode(column, (text) => (text.trim() ? text : null)) : column,
  );
  const repeats = detectDuplicates(equalRows([parts.reduce(combine)]), { kind: "key", columns: key });
  const gaps = key.map(
    (column, at): Detection => ({
      layer: "values",
      kind: "missing",
      columns: [column.name],
      importance: "medium",
      dimension: "conformity",
      flags: { rows: rowsWith(parts[at], [NULL]), columns: [column] },
      seen: contentOf(table.columns),
      explain: (rows, cite) => ({
        headline: `${count(rows.length, "row")} ${plural(rows.length, "lacks", "lack")} ${quote(column.name)}, which identifies a row`,
        example: `${suchAs(rows)}${cite(rows[0])}.`,
        evidence: valueBars(column, rows),
      }),
    }),
  );
  return [...repeats, ...gaps.filter(({ flags }) => flags.rows.length > 0)];
}

/** Whether a key repeats only because whole rows do, which is reported as that. */
export function isOnlyCopies({ table }: Context, { kind, flags }: Detection): boolean {
  if (kind !== "key") return false;
  const groups = groupBy(flags.rows, (row) => flags.groupOf?.(row)).values();
  return [...groups].every((rows) =>
    table.columns.every(({ codes }) => rows.every((row) => codes[row] === codes[rows[0]])),
  );
}

/** The columns that were unique and filled in all earlier runs, but for those in which that was reported. */
export function learntKeys({ table, past }: Context, learning: number): ColumnProfile[] {
  return table.columns.filter(({ name, role }) => {
    const wasReported = ({ findings, accepted }: PastRun) =>
      findings.some(
        (finding) =>
          ["key", "missing"].includes(finding.kind) &&
          finding.columns.join() === name &&
          !accepted.includes(finding),
      );
    const wasKey = (run: PastRun) =>
      run.rows >= MIN_ROWS && measurementIn(run, "uniqueness", name)?.value === run.rows;
    const sound = past.runs.filter((run) => wasKey(run) || !wasReported(run));
    return role !== "measurement" && role !== "prose" && sound.length >= learning && sound.every(wasKey);
  });
}

export const absentKey = ({ date }: Context, name: string): Detection => ({
  layer: "values",
  kind: "missing",
  columns: [],
  importance: "high",
  reach: 5,
  isFatal: true,
  flags: NO_FLAGS,
  seen: date,
  explain: () => ({
    headline: `The file has no column ${quote(name)}, which identifies a row`,
    example: ".",
  }),
});
