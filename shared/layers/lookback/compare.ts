import { indices } from "../../basics/indices.ts";
import { type Relation, relation, type Sql, sql } from "../../engine/sql.ts";
import type { Memory } from "../../history/run.ts";
import { shift } from "../../parse/calendar.ts";
import type { Grouping } from "../../table/column.ts";
import { combine, firstRows, oneGroup } from "../../table/combine.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";
import { exchangeWithPast } from "./memory.ts";
import { binsOf, type Subject, type TimeWindow } from "./window.ts";

/** A cohort is the rows of one group in one time bin. They are compared with the same baseline. */
export interface Comparison {
  cohorts: Grouping;
  /** The rows to be judged: `row`, `cohort`, `value`. A text's value is its code. */
  subjects: Relation;
  /** What each cohort is held against: `cohort`, `value`, `weight`. */
  baseline: Sql;
  /** The text of a code, also of those that only earlier runs had. */
  textOf(code: number): string;
  memories: Memory[];
}

export async function compare(
  context: Context,
  subject: Subject,
  window: TimeWindow | undefined,
): Promise<Comparison> {
  const { column, keys, isNumeric } = subject;
  const groups = keys.reduce<Grouping>((all, key) => combine(all, key), oneGroup(context.table.rows));
  const bins = window && binsOf(window.date, window.by);
  const cohorts = bins ? combine(groups, bins) : groups;
  const blanks = new Set(column.blanks);
  const valueAt = (row: number) => {
    const code = column.codes[row];
    return isNumeric ? column.values[code] : code === NULL || blanks.has(code) ? Number.NaN : code;
  };
  const rows = indices(
    context.table.rows,
    (row) => cohorts.codes[row] !== NULL && Number.isFinite(valueAt(row)),
  );
  const values = Float64Array.from(rows, valueAt);
  const subjects = relation({ row: rows, cohort: rows.map((row) => cohorts.codes[row]), value: values });
  if (!window || !bins || window.lookback === 0) {
    const baseline = sql`SELECT cohort, value, count(*) AS weight FROM ${subjects} GROUP BY ALL`;
    return { cohorts, subjects, baseline, textOf: (code) => column.texts.at(code), memories: [] };
  }

  const leaders = firstRows(cohorts).subarray(1);
  const until = Float64Array.from(leaders, (row) => bins.starts[bins.codes[row]]);
  const since = until.map((start) => shift(start, -window.lookback, window.interval));
  const spans = relation({
    cohort: leaders.map((_, at) => at + 1),
    grp: leaders.map((row) => groups.codes[row]),
    since,
    until,
  });
  const past = await exchangeWithPast(context, subject, window, { groups, rows, values, since });
  const baseline = sql`
    SELECT span.cohort, seen.value, sum(seen.weight) AS weight
    FROM ${spans} AS span
    JOIN (
      SELECT own.grp, own.until AS period, value, count(*) AS weight FROM ${subjects} JOIN ${spans} AS own USING (cohort) GROUP BY ALL
      UNION ALL SELECT grp, period, value, weight FROM ${past.recalled}
    ) AS seen ON seen.grp = span.grp AND seen.period >= span.since AND seen.period < span.until
    GROUP BY ALL`;
  return { cohorts, subjects, baseline, textOf: past.textOf, memories: past.memories };
}
