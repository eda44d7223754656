import Big from "big.js";
import * as z from "zod";
import { count } from "../../basics/wording.ts";
import { DAY, HOUR, isoDate } from "../../parse/calendar.ts";
import { defineRule, one, pair } from "../definition.ts";
import { BELOW_LOWEST, NO_PARAMS, spanOf, Timestamp } from "../params.ts";
import { against, all, any, compare, not } from "../predicate.ts";

const onTime = { dimension: "timeliness", columns: one("time") } as const;

export const afterDateTime = defineRule({
  ...onTime,
  type: "afterDateTime",
  title: "Is after a date",
  about: "The date or time is strictly later.",
  weight: 1,
  params: z.strictObject({ value: Timestamp.describe("After") }),
  sentence: ([column], { value }) => `${column} must be after ${value}`,
  predicate: ({ value }) => compare(against(value), ">", spanOf(value).last),
});

export const beforeDateTime = defineRule({
  ...onTime,
  type: "beforeDateTime",
  title: "Is before a date",
  about: "The date or time is strictly earlier.",
  weight: 1,
  params: z.strictObject({ value: Timestamp.describe("Before") }),
  sentence: ([column], { value }) => `${column} must be before ${value}`,
  predicate: ({ value }) => compare(against(value), "<", spanOf(value).first),
});

export const betweenTimes = defineRule({
  ...onTime,
  type: "betweenTimes",
  title: "Is between dates",
  synonyms: ["date range", "period"],
  about: "The date or time is within the limits.",
  weight: 2,
  params: z
    .strictObject({ min: Timestamp.describe("Earliest"), max: Timestamp.describe("Latest") })
    .refine(({ min, max }) => !(spanOf(min).first > spanOf(max).last), BELOW_LOWEST),
  sentence: ([column], { min, max }) => `${column} must be from ${min} to ${max}`,
  predicate: ({ min, max }) =>
    all(compare(against(min), ">=", spanOf(min).first), compare(against(max), "<=", spanOf(max).last)),
});

export const notFuture = defineRule({
  ...onTime,
  type: "notFuture",
  title: "Is not in the future",
  about: "The date or time is not later than the run's date.",
  weight: 2,
  params: NO_PARAMS,
  sentence: ([column]) => `${column} must not be in the future`,
  predicate(_, { now }) {
    const isDay = now === spanOf(isoDate(Math.floor(now))).last;
    return compare({ kind: isDay ? "shown" : "value" }, "<=", now);
  },
});

const UNITS = { day: DAY, hour: HOUR, minute: 60_000, second: 1000 };

export const timeliness = defineRule({
  ...onTime,
  type: "timeliness",
  title: "Ends soon enough",
  synonyms: ["duration", "lead time", "SLA"],
  about:
    "The end is not before the start, nor more than `within` after it. Both may be times of day, and then an earlier end is on the next day.",
  weight: 2,
  columns: pair(["clock"], ["Start", "End"]),
  params: z.strictObject({
    within: z.number().min(0).describe("Within"),
    unit: z.enum(["day", "hour", "minute", "second"]).default("day").describe("Unit"),
  }),
  sentence: ([start, end], { within, unit }) => `${end} must be within ${count(within, unit)} after ${start}`,
  predicate({ within, unit }, { columns: [start] }) {
    const longest = Big(within).times(UNITS[unit]).toNumber();
    const isSoon = (plus: number) => compare({ kind: "elapsed", plus }, "<=", longest);
    const isInOrder = compare({ kind: "elapsed" }, ">=", 0);
    return any(
      all(isInOrder, isSoon(0)),
      all(not(isInOrder), start.type === "time" ? isSoon(DAY) : { kind: "sameDay" }),
    );
  },
});
