import Big from "big.js";
import * as z from "zod";
import { exactSum } from "../compare.ts";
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
  table({ columns: [column], rows }, { value, tolerance }) {
    const total = exactSum(column, rows);
    return { passes: total.minus(value).abs().lte(tolerance), found: `its sum is ${total.toFixed()}` };
  },
});
