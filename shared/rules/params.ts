import type Big from "big.js";
import * as z from "zod";
import { formatNumber, list, quote } from "../basics/wording.ts";
import { DAY } from "../parse/calendar.ts";
import { readTimestamp } from "../parse/timestamp.ts";
import type { Needs } from "./definition.ts";

// The parameters that several types share. A `format` tells the form which control to show.

export const NO_PARAMS = z.strictObject({});

export const Expression = z.string().min(1).meta({ format: "expression" });
export const Pattern = z.string().meta({ format: "pattern" });
export const Tolerance = z.number().min(0).default(0).describe("Tolerance");
export const Negate = z.boolean().default(false).describe("The opposite must hold");
export const Values = z
  .array(z.union([z.string(), z.number(), z.boolean()]))
  .min(1)
  .describe("Values");
export type Values = z.infer<typeof Values>;

export const Reference = z.string().meta({ format: "reference" }).describe("Reference table");
export const ReferenceColumn = z.string().meta({ format: "referenceColumn" });
export const ReferenceColumns = z.array(ReferenceColumn).min(1);
export const ReferenceFilter = Expression.optional().describe("Filter on the other table");

export const Timestamp = z
  .string()
  .refine(
    (text) => !Number.isNaN(spanOf(text).first),
    "must be a date such as 2026-03-01 or 2026-03-01T09:30:00Z",
  )
  .meta({ format: "moment" });

const MICROSECOND = 0.001;

/** The first and last timestamp of a limit. A day stands for the whole of it. */
export function spanOf(limit: string): { first: number; last: number } {
  const first = /^\s*\d{4}\D/.test(limit) ? readTimestamp(limit) : Number.NaN;
  return { first, last: limit.includes(":") ? first : first + DAY - MICROSECOND };
}

export const BELOW_LOWEST = { path: ["max"], message: "must not be below min" };

export interface Limits {
  min?: number;
  max?: number;
}

/** Some parameters, with `min`, `max` or both. */
export const withLimits = <Shape extends z.ZodRawShape>(shape: Shape, limit = z.number()) =>
  z
    .strictObject({
      ...shape,
      min: limit.optional().describe("Lowest"),
      max: limit.optional().describe("Highest"),
    })
    .refine((params) => hasLimit(params as Limits), "needs min, max or both")
    .refine((params) => isInOrder(params as Limits), BELOW_LOWEST);

const hasLimit = ({ min, max }: Limits) => min !== undefined || max !== undefined;
const isInOrder = ({ min = -Infinity, max = Infinity }: Limits) => min <= max;

export const isWithinLimits = (value: Big, { min, max }: Limits): boolean =>
  (min === undefined || value.gte(min)) && (max === undefined || value.lte(max));

export function displayLimits({ min, max }: Limits, unit = ""): string {
  const display = (limit = 0) => formatNumber(limit) + unit;
  if (min === undefined) return `at most ${display(max)}`;
  if (max === undefined) return `at least ${display(min)}`;
  return min === max ? `exactly ${display(min)}` : `from ${display(min)} to ${display(max)}`;
}

export const displayTolerance = (tolerance: number): string =>
  tolerance > 0 ? `, give or take ${tolerance}` : "";

export const displayValues = (values: Values, joiner = "or"): string =>
  list(
    values.map((value) => (typeof value === "string" ? quote(value) : String(value))),
    joiner,
  );

/** The needs of a rule that reads a reference, or without one its own table again. */
export const onOtherTable = (
  reference: string | undefined,
  expressions: readonly (string | undefined)[],
): Needs =>
  reference === undefined ? { expressions } : { references: [reference], otherExpressions: expressions };
