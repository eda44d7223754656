import { groupBy, median } from "../../basics/lists.ts";
import { plural } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { displayValue } from "../../profile/display.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { rowsBySeries, seriesIn } from "../../profile/structure.ts";
import { cellAt } from "../../table/column.ts";
import { contentOf } from "../content.ts";
import { suchAs, valuesIn } from "../explain.ts";
import type { Context } from "../layer.ts";

// Judges a series along its time and within its key.

const MIN_STEPS = 50;
/** A running total falls in at most this share of its steps, and rises in at least that. */
const RUNNING = { falls: 0.01, rises: 0.5 };
/** Totals are revised now and then. A slip is this many times the steps around it. */
const SLIP_STEPS = 20;
/** A smooth series changes by less than this factor in nearly all steps. A leap is by more than that. */
const [SMOOTH, LEAP] = [2, 500];
const SMOOTH_SHARE = 0.98;
const SHOWN_POINTS = 6;

export function breaksInSeries({ table, claims }: Context, column: ColumnProfile): Detection[] {
  const series = column.role === "measurement" ? seriesIn(table) : undefined;
  if (!series || column === series.by) return [];
  const { codes } = claims.clean(column);
  const at = (row: number) => column.values[codes[row]];
  const runs = rowsBySeries(table, series).map((run) => run.filter((row) => !Number.isNaN(at(row))));
  let [steps, falls, rises, smooth] = [0, 0, 0, 0];
  for (const run of runs) {
    for (let next = 1; next < run.length; next++) {
      const [before, after] = [at(run[next - 1]), at(run[next])];
      steps++;
      if (after < before) falls++;
      if (after > before) rises++;
      if (after < SMOOTH * before && before < SMOOTH * after) smooth++;
    }
  }
  if (steps < MIN_STEPS) return [];
  const isRunning = falls <= RUNNING.falls * steps && rises >= RUNNING.rises * steps;
  const method = isRunning ? slipsIn : smooth >= SMOOTH_SHARE * steps ? leapsIn : undefined;
  const runOf = new Map(
    runs.flatMap((run) =>
      (method?.(Float64Array.from(run, at)) ?? []).map((place) => [run[place], run] as const),
    ),
  );
  if (runOf.size === 0) return [];

  const { time, by } = series;
  const display = (row: number) => displayValue(column, at(row));
  return [
    {
      layer: "outliers",
      kind: "numeric",
      subject: isRunning ? "total" : "leap",
      columns: [column.name],
      importance: "medium",
      dimension: "accuracy",
      flags: {
        rows: Int32Array.from(runOf.keys()).sort(),
        columns: [column],
        beside: by ? [by, time] : [time],
      },
      seen: contentOf([column]),
      explain(rows, cite) {
        const run = runOf.get(rows[0]) ?? rows;
        const place = run.indexOf(rows[0]);
        const sound =
          run.find((row, other) => other > place && !runOf.has(row)) ??
          run.findLast((row) => !runOf.has(row)) ??
          rows[0];
        const around = [...run.subarray(Math.max(0, place - SHOWN_POINTS), place + SHOWN_POINTS)];
        return {
          headline: `${valuesIn(rows, column)} ${plural(rows.length, "breaks", "break")} the course of ${isRunning ? "a running total" : "a series"}`,
          example: `${suchAs(rows)}${display(rows[0])} in ${cite(rows[0])}, for ${cellAt(time, rows[0])}, beside ${display(sound)} for ${cellAt(time, sound)}.`,
          evidence: {
            kind: "lines",
            lines: around.map((row) => ({
              line: table.lines[row],
              cells: [cellAt(time, row), cellAt(column, row)],
              isFlagged: runOf.has(row),
            })),
          },
        };
      },
    },
  ];
}

/** Single points that lie far outside the two around them, which are in order. */
function slipsIn(values: Float64Array): number[] {
  const places: number[] = [];
  for (let at = 1; at < values.length - 1; at++) {
    const [before, after] = [values[at - 1], values[at + 1]];
    const outside = Math.max(before - values[at], values[at] - after);
    if (after >= before && outside > Math.max(SLIP_STEPS * (after - before), before / 50)) places.push(at);
  }
  return places;
}

/** The points on the shorter side of a leap, or between a leap and its return. */
function leapsIn(values: Float64Array): number[] {
  const levels = [0];
  for (let at = 1; at < values.length; at++) {
    const ratio = values[at] / values[at - 1];
    const isLeap = ratio > 0 && Number.isFinite(ratio) && Math.max(ratio, 1 / ratio) > LEAP;
    levels.push(levels[at - 1] + (isLeap ? Math.sign(ratio - 1) : 0));
  }
  const usual = median(levels);
  const places = [...levels.keys()].filter((at) => levels[at] !== usual);
  // A lasting change of level is a new currency or unit.
  return places.length <= values.length / 8 ? places : [];
}

/** Columns that leap in the same rows bear each other out, as prices and rates do when a currency is replaced. */
export function withoutJointLeaps(detections: readonly Detection[]): Detection[] {
  const byRows = groupBy(detections, (detection) =>
    detection.subject === "leap" ? detection.flags.rows.join() : detection,
  );
  return [...byRows.values()].flatMap((group) => (group.length > 1 ? [] : group));
}
