import { median } from "../../basics/lists.ts";
import { formatNumber, percent, quote } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { Evidence } from "../../findings/evidence.ts";
import { measurementIn } from "../../history/metrics.ts";
import { displayDate, timestampOf } from "../../history/naming.ts";
import type { PastRun } from "../../history/past.ts";
import type { Measurement } from "../../history/run.ts";
import { DAY, isoDate } from "../../parse/calendar.ts";
import { findColumn } from "../../table/lookup.ts";
import type { Context } from "../layer.ts";
import { alarm, normalRuns } from "./alarm.ts";
import { type AdaptiveSettings, isWatched } from "./settings.ts";

// Changes so large that they need no band.

/** A steady median stays within this factor. A tenfold shift may show as somewhat less, by the median's own noise. */
const [STEADY, TENFOLD] = [2, 7];
/** In percent and in rows, the least churn that alarms, and how many times the most that earlier runs had. */
const CHURN = { share: 10, rows: 10, times: 3, runs: 2 };
const FAR_AHEAD = 300 * DAY;

type Point = { date: string; value: number; isFlagged: boolean };

const measured = ({ metrics }: Context, metric: string) =>
  metrics.measurements.filter((measurement) => measurement.metric.startsWith(metric));

const pointsOf = (runs: readonly PastRun[], { metric, column }: Measurement): Point[] =>
  runs.flatMap((run) => {
    const then = measurementIn(run, metric, column);
    return then ? { date: run.date, value: then.value, isFlagged: false } : [];
  });

const chart = (label: string, points: Point[], date: string, value: number): Evidence => ({
  kind: "band",
  label,
  points: [...points, { date, value, isFlagged: true }],
});

export function shiftedScales(context: Context, settings: AdaptiveSettings): Detection[] {
  const amounts = new Set(
    context.table.columns.filter(({ role }) => role === "measurement").map(({ name }) => name),
  );
  return measured(context, "median").flatMap((today) => {
    const { column = "", value } = today;
    if (!amounts.has(column) || !isWatched(settings, "scale", column)) return [];
    const points = pointsOf(normalRuns(context, "scale", column), today).slice(-settings.lookback);
    const usual = median(points.map((point) => point.value));
    const factorOf = (other: number) =>
      other / usual > 0 ? Math.max(other / usual, usual / other) : Number.NaN;
    const isSteady =
      points.length >= settings.learning && points.every((point) => factorOf(point.value) <= STEADY);
    const nearestZero = measurementIn(context.metrics, usual > 0 ? "max" : "min", column)?.value ?? usual;
    const isNegated = nearestZero / usual <= 0 && factorOf(-value) <= STEADY;
    if (!isSteady || !(isNegated || factorOf(value) >= TENFOLD)) return [];
    const change = isNegated
      ? "have changed their sign"
      : `are about ${formatNumber(Number(factorOf(value).toPrecision(1)))} times ${value / usual > 1 ? "larger" : "smaller"} than usual`;
    return alarm(context, "scale", column, {
      headline: `The values in ${quote(column)} ${change}`,
      example: `: their median is ${formatNumber(value)}, where it was about ${formatNumber(usual)}.${isNegated ? "" : " The unit may have changed."}`,
      evidence: chart("Median", points, context.date, value),
    });
  });
}

/** How far a file's latest date lies beyond the file's own. */
const leadOf = ({ date, value }: Pick<Point, "date" | "value">) => value - timestampOf(date);

/** A mistyped year is the latest date of its file, and says nothing of how far the others had come. */
function withoutStrays(points: Point[]): Point[] {
  const usual = median(points.map(leadOf));
  return points.filter((point) => leadOf(point) <= usual + FAR_AHEAD);
}

export function staleDates(context: Context, settings: AdaptiveSettings): Detection[] {
  // A file that is sent twice has its own finding.
  if (context.past.runs.at(-1)?.fingerprint === context.fingerprint) return [];
  const stale = measured(context, "latest").flatMap((today) => {
    const { column = "", value } = today;
    const points = withoutStrays(
      pointsOf(normalRuns(context, "freshness", column), today).slice(-settings.lookback),
    );
    const last = points.at(-1);
    const alwaysMoved =
      points.length >= settings.learning &&
      points.every((point, at) => at === 0 || point.value > points[at - 1].value);
    // A list of members gains a later date only when someone joins, so its latest may lag behind.
    const keptUp = points.every((point, at) => at === 0 || point.value >= timestampOf(points[at - 1].date));
    if (!last || !alwaysMoved || !keptUp || !isWatched(settings, "freshness", column)) return [];
    const earliest = findColumn(context.table.columns, column)?.statistics?.min ?? value;
    if (leadOf({ date: context.date, value: earliest }) > leadOf(last) + FAR_AHEAD)
      return alarm(context, "freshness", column, {
        headline: `The dates in ${quote(column)} have leapt ahead`,
        example: `: the earliest is ${isoDate(earliest)}, and the file of ${displayDate(last.date)} only reached ${isoDate(last.value)}.`,
      });
    if (value > last.value) return [];
    return alarm(context, "freshness", column, {
      headline: `The dates in ${quote(column)} have not moved on`,
      example: `: the latest is ${isoDate(value)}, and the file of ${displayDate(last.date)} already reached ${isoDate(last.value)}.`,
    });
  });
  return stale.slice(0, 1);
}

export function unusualChurn(context: Context, settings: AdaptiveSettings): Detection[] {
  const { past, date, table } = context;
  const dates = [...past.runs.map((run) => run.date), date];
  const waitBefore = (when: string) =>
    timestampOf(when) - timestampOf(dates[dates.indexOf(when) - 1] ?? when);
  return measured(context, "churn").flatMap((today) => {
    const { column, value, metric } = today;
    const points = pointsOf(normalRuns(context, "churn", column), today).slice(-settings.lookback);
    // After a longer wait more has changed.
    const expected = median(
      points.map(
        (point) => point.value * Math.max(1, waitBefore(date) / (waitBefore(point.date) || Infinity)),
      ),
    );
    const most = Math.max(...points.map((point) => point.value));
    const limit = Math.max(
      CHURN.share,
      CHURN.times * Math.max(expected, most),
      (100 * CHURN.rows) / table.rows,
    );
    if (points.length < CHURN.runs || value <= limit || !isWatched(settings, "churn", column)) return [];
    const what =
      column === undefined ? `rows were ${metric.split(".")[1]}` : `values in ${quote(column)} changed`;
    const explanation = {
      headline: `Far more ${what} than usual`,
      example: `: ${percent(value / 100)} since ${displayDate(dates[dates.length - 2])}, where earlier files had at most ${percent(most / 100)}.`,
      evidence: chart("Share of rows, in percent", points, date, value),
    };
    return { ...alarm(context, "churn", column, explanation), subject: metric };
  });
}
