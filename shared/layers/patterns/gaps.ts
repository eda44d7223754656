import { indices } from "../../basics/indices.ts";
import { sum } from "../../basics/lists.ts";
import { count, plural, quote } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { DAY, isoDate } from "../../parse/calendar.ts";
import { rowsBySeries, seriesIn } from "../../profile/structure.ts";
import { cellAt } from "../../table/column.ts";
import { contentOf } from "../content.ts";
import { suchAs } from "../explain.ts";
import type { Context } from "../layer.ts";

const MIN_DAYS = 30;
/** With more gaps, a series simply skips days, as one of trading does. */
const MAX_GAPS = 3;

/** Days that are missing from a series which otherwise has every one. The row after each gap is flagged. */
export function gapsInSeries({ table }: Context): Detection[] {
  const series = seriesIn(table);
  if (
    !series ||
    series.by ||
    series.time.majorityType !== "date" ||
    table.rows < MIN_DAYS ||
    series.time.valid < table.rows
  )
    return [];
  const { time } = series;
  const [run] = rowsBySeries(table, series);
  const dayAt = (place: number) => time.values[time.codes[run[place]]] / DAY;
  const gaps = indices(run.length, (place) => place > 0 && dayAt(place) - dayAt(place - 1) > 1);
  // A date at either end that is far from the rest is an outlier.
  if (
    gaps.length === 0 ||
    gaps.length > MAX_GAPS ||
    gaps.some((place) => place === 1 || place === run.length - 1)
  )
    return [];
  const missingBefore = (row: number) => dayAt(run.indexOf(row)) - dayAt(run.indexOf(row) - 1) - 1;
  return [
    {
      layer: "patterns",
      kind: "gap",
      columns: [time.name],
      importance: "medium",
      dimension: "consistency",
      flags: { rows: gaps.map((place) => run[place]).sort(), columns: [time] },
      seen: contentOf([time]),
      explain(rows) {
        const days = sum(rows.map(missingBefore));
        const place = run.indexOf(rows[0]);
        const [first, last] = [dayAt(place - 1) + 1, dayAt(place) - 1].map((day) => isoDate(day * DAY));
        const around = [run[place - 1], run[place]];
        return {
          headline: `${count(days, "day")} ${plural(days, "is", "are")} missing from ${quote(time.name)}, which otherwise has every day`,
          example: `${suchAs(rows)}${first === last ? first : `${first} to ${last}`}.`,
          evidence: {
            kind: "lines",
            lines: around.map((row) => ({
              line: table.lines[row],
              cells: [cellAt(time, row)],
              isFlagged: row === rows[0],
            })),
          },
        };
      },
    },
  ];
}
