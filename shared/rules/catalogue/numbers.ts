import * as z from "zod";
import { defineRule, one } from "../definition.ts";
import { BELOW_LOWEST, displayTolerance, NO_PARAMS, Tolerance } from "../params.ts";
import { all, compare, VALUE } from "../predicate.ts";

const onNumber = { dimension: "conformity", columns: one("number") } as const;

export const between = defineRule({
  ...onNumber,
  type: "between",
  title: "Is between",
  synonyms: ["range"],
  about: "The number is within the limits.",
  weight: 2,
  params: z
    .strictObject({ min: z.number().describe("Lowest"), max: z.number().describe("Highest") })
    .refine(({ min, max }) => min <= max, BELOW_LOWEST),
  sentence: ([column], { min, max }) => `${column} must be from ${min} to ${max}`,
  predicate: ({ min, max }) => all(compare(VALUE, ">=", min), compare(VALUE, "<=", max)),
});

export const minValue = defineRule({
  ...onNumber,
  type: "minValue",
  title: "Is at least",
  synonyms: ["minimum"],
  about: "The number is not below the value.",
  weight: 1,
  params: z.strictObject({ value: z.number().describe("Lowest") }),
  sentence: ([column], { value }) => `${column} must be at least ${value}`,
  predicate: ({ value }) => compare(VALUE, ">=", value),
});

export const maxValue = defineRule({
  ...onNumber,
  type: "maxValue",
  title: "Is at most",
  synonyms: ["maximum"],
  about: "The number is not above the value.",
  weight: 1,
  params: z.strictObject({ value: z.number().describe("Highest") }),
  sentence: ([column], { value }) => `${column} must be at most ${value}`,
  predicate: ({ value }) => compare(VALUE, "<=", value),
});

export const positive = defineRule({
  ...onNumber,
  type: "positive",
  title: "Is positive",
  about: "The number is above 0.",
  weight: 1,
  params: NO_PARAMS,
  sentence: ([column]) => `${column} must be above 0`,
  predicate: () => compare(VALUE, ">", 0),
});

export const notNegative = defineRule({
  ...onNumber,
  type: "notNegative",
  title: "Is not negative",
  about: "The number is 0 or more.",
  weight: 1,
  params: NO_PARAMS,
  sentence: ([column]) => `${column} must be 0 or more`,
  predicate: () => compare(VALUE, ">=", 0),
});

export const equalTo = defineRule({
  ...onNumber,
  type: "equalTo",
  title: "Is equal to",
  about: "The number equals the value, within the tolerance.",
  weight: 2,
  params: z.strictObject({ value: z.number().describe("Value"), tolerance: Tolerance }),
  sentence: ([column], { value, tolerance }) => `${column} must be ${value}${displayTolerance(tolerance)}`,
  predicate: ({ value, tolerance }) => ({ kind: "near", to: value, tolerance }),
});
