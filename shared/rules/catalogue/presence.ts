import * as z from "zod";
import { list, quote } from "../../basics/wording.ts";
import { defineRule, one, some } from "../definition.ts";
import { displayValues, Expression, NO_PARAMS, Values } from "../params.ts";
import { all, any, isTrue, not, present } from "../predicate.ts";

export const notNull = defineRule({
  type: "notNull",
  title: "Has a value",
  synonyms: ["required", "not null", "mandatory"],
  about: "None of the columns is null.",
  dimension: "completeness",
  weight: 1,
  columns: some("any"),
  params: NO_PARAMS,
  seesNulls: true,
  sentence: (columns) => `${list(columns)} must have a value`,
  predicate: (_, { columns }) => all(...columns.map((_, at) => present(at))),
});

export const anyNotNull = defineRule({
  type: "anyNotNull",
  title: "One of them has a value",
  about: "At least one of the columns is not null. The name of an object in JSON stands for its fields.",
  dimension: "completeness",
  weight: 2,
  columns: { ...some("any"), takesObjects: true },
  params: NO_PARAMS,
  seesNulls: true,
  sentence: (columns) => `${list(columns, "or")} must have a value`,
  predicate: (_, { columns }) => any(...columns.map((_, at) => present(at))),
});

export const completeness = defineRule({
  type: "completeness",
  title: "Is filled in",
  synonyms: ["required", "not blank", "not empty"],
  about: "Every chosen condition holds. A null fails each of them but the expression, which must be TRUE.",
  dimension: "completeness",
  weight: 2,
  columns: one("text"),
  params: z
    .strictObject({
      notNull: z.boolean().optional().describe("Not null"),
      notEmpty: z.boolean().optional().describe("Not empty"),
      notBlank: z.boolean().optional().describe("Not empty, nor only white space"),
      text: z.string().optional().describe("Equal to this text"),
      expression: Expression.optional().describe("This is TRUE"),
    })
    .refine(
      (params) =>
        params.notNull ||
        params.notEmpty ||
        params.notBlank ||
        (params.text ?? params.expression) !== undefined,
      "needs one of notNull, notEmpty, notBlank, text and expression",
    ),
  seesNulls: true,
  needs: ({ expression }) => ({ expressions: [expression] }),
  sentence([column], { notNull, notEmpty, notBlank, text, expression }) {
    const demands = [
      notBlank ? "be filled in" : notEmpty ? "not be empty" : notNull && "have a value",
      text !== undefined && `be ${quote(text)}`,
      expression !== undefined && `satisfy ${expression}`,
    ];
    return `${column} must ${list(demands.flatMap((demand) => demand || []))}`;
  },
  predicate: ({ notNull, notEmpty, notBlank, text, expression }) =>
    all(
      (notNull || notEmpty || notBlank || text !== undefined) && present(),
      notEmpty && not({ kind: "textIs", text: "" }),
      notBlank && not({ kind: "blank" }),
      text !== undefined && { kind: "textIs", text },
      expression !== undefined && isTrue({ kind: "satisfies", expression }),
    ),
});

export const requiredValues = defineRule({
  type: "requiredValues",
  title: "Includes these values",
  about: "Each of the values occurs at least once.",
  dimension: "completeness",
  weight: 2,
  columns: one("any"),
  params: z.strictObject({ values: Values }),
  sentence: ([column], { values }) => `${column} must include ${displayValues(values, "and")}`,
  aggregate: ({ values }) => ({ kind: "absent", values }),
  judge: ({ absent = [] }) => ({
    passes: absent.length === 0,
    found: `it lacks ${displayValues(absent, "and")}`,
  }),
});
