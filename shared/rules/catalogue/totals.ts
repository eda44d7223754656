import Big from "big.js";
import * as z from "zod";
import { defineRule, one } from "../definition.ts";
import { displayTolerance, Tolerance } from "../params.ts";

export const sum = defineRule({
  type: "sum",
  title: "Adds up to",
  synonyms: ["total", "control total"],
  about: "The column's sum equals the value, within the tolerance.",
  dimension: "accuracy",
  weight: 1,
  columns: one("number"),
  params: z.strictObject({ value: z.number().describe("Sum"), tolerance: Tolerance }),
  sentence: ([column], { value, tolerance }) =>
    `${column} must add up to ${value}${displayTolerance(tolerance)}`,
  aggregate: () => ({ kind: "sum" }),
  judge: ({ figure = Big(0) }, { value, tolerance }) => ({
    passes: figure.minus(value).abs().lte(tolerance),
    found: `its sum is ${figure.toFixed()}`,
  }),
});
