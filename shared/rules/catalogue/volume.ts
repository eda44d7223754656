import Big from "big.js";
import * as z from "zod";
import { indices } from "../../basics/indices.ts";
import { countBy } from "../../basics/lists.ts";
import { count, formatNumber, list } from "../../basics/wording.ts";
import { quoteText } from "../../layers/explain.ts";
import { INTERVALS, isoDate, isoTimestamp, startOf } from "../../parse/calendar.ts";
import { countsIn } from "../compare.ts";
import { shownAt } from "../days.ts";
import { defineRule, NOTHING_TO_CHECK, one, some } from "../definition.ts";
import { firstGap } from "../gaps.ts";
import { displayLimits, isWithinLimits, withLimits } from "../params.ts";

export const minPartitionSize = defineRule({
  type: "minPartitionSize",
  title: "Has enough rows",
  synonyms: ["minimum rows", "group size"],
  about: "The table, or each group of rows that are equal in the columns, has at least that many rows.",
  dimension: "volume",
  weight: 2,
  columns: some("any", 0),
  params: z.strictObject({ value: z.int().min(0).describe("Fewest rows") }),
  sentence: (columns, { value }) =>
    `${columns.length > 0 ? `each ${list(columns)}` : "the table"} must have at least ${count(value, "row")}`,
  aggregate: () => ({ kind: "smallestGroup" }),
  judge: ({ figure, group = [] }, { value }) =>
    figure
      ? {
          passes: figure.gte(value),
          found: `${list(group.map(quoteText)) || "it"} has ${formatNumber(figure.toNumber())}`,
        }
      : { passes: value === 0, found: "there are none" },
});

export const timeDistributionSize = defineRule({
  type: "timeDistributionSize",
  title: "Has rows for every period",
  synonyms: ["gaps in time", "missing days"],
  about:
    "Every calendar interval from the first to the last, empty ones too, has that many rows, unless the filter on the date leaves it out.",
  dimension: "volume",
  weight: 3,
  columns: one("time"),
  params: withLimits({ interval: z.enum(INTERVALS).default("day").describe("Interval") }, z.number().min(0)),
  sentence: ([column], params) =>
    `each ${params.interval} of ${column} must have ${displayLimits(params)} rows`,
  async table(subject, { interval, ...limits }) {
    const {
      columns: [column],
      rows,
    } = subject;
    if (rows.length === 0) return NOTHING_TO_CHECK;
    const counts = countsIn(column, rows);
    const used = indices(counts.length, (code) => counts[code] > 0);
    const sizes = new Map(
      countBy(
        used,
        (code) => startOf(interval === "hour" ? column.values[code] : shownAt(column, code), interval),
        (code) => counts[code],
      ),
    );
    const starts = [...sizes.keys()].sort((a, b) => a - b);
    const gap = isWithinLimits(Big(0), limits) ? undefined : await firstGap(subject, starts, interval);
    const intervals = gap === undefined ? starts : [...starts.filter((start) => start < gap), gap];
    const odd = intervals.find((start) => !isWithinLimits(Big(sizes.get(start) ?? 0), limits));
    if (odd === undefined) return { passes: true, found: "" };
    const display = interval === "hour" ? isoTimestamp(odd) : isoDate(odd);
    return { passes: false, found: `the ${interval} of ${display} has ${formatNumber(sizes.get(odd) ?? 0)}` };
  },
});
