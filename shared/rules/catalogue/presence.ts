import * as z from "zod";
import { list, quote } from "../../basics/wording.ts";
import { evaluateTruth } from "../../expression/evaluate.ts";
import { isBlank } from "../../parse/words.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { listedAs, membership } from "../compare.ts";
import { defineRule, eachValue, one, some } from "../definition.ts";
import { displayValues, Expression, NO_PARAMS, Values } from "../params.ts";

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
  rows({ columns }) {
    const gappy = columns.filter(({ nulls }) => nulls > 0);
    return { passes: (row) => gappy.length === 0 || gappy.every(({ codes }) => codes[row] !== NULL) };
  },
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
  rows: ({ columns }) => ({ passes: (row) => columns.some(({ codes }) => codes[row] !== NULL) }),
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
  async rows({ columns: [column], scope, rows }, { notNull, notEmpty, notBlank, text, expression }) {
    const holds = (found: string) =>
      !(notEmpty && found === "") && !(notBlank && isBlank(found)) && (text === undefined || found === text);
    const allowsNull = !notNull && !notEmpty && !notBlank && text === undefined;
    const byValue = eachValue(column, (code) => (code === NULL ? allowsNull : holds(column.texts.at(code))));
    if (expression === undefined) return byValue;
    const truthAt = await evaluateTruth(expression, scope, rows);
    return { passes: (row) => byValue.passes(row) && truthAt(row) === true };
  },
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
  table({ columns: [column], rows }, { values }) {
    const listed = listedAs(values, column);
    const occurs = membership(listed, column, rows);
    const absent = values.filter((_, at) => !occurs(listed.codes[at]));
    return { passes: absent.length === 0, found: `it lacks ${displayValues(absent, "and")}` };
  },
});
