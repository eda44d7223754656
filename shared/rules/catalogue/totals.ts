import Big from "big.js";
import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { compareTexts } from "../../basics/lists.ts";
import { quote } from "../../basics/wording.ts";
import { evaluateAggregate, SQL_NUMBER } from "../../expression/evaluate.ts";
import { readTimestamp } from "../../parse/timestamp.ts";
import { exactSum } from "../compare.ts";
import { defineRule, NO_COLUMNS, one } from "../definition.ts";
import { displayTolerance, Expression, Reference, ReferenceFilter, Tolerance } from "../params.ts";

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

const COMPARISONS = {
  lt: { words: "less than", orders: [-1] },
  lte: { words: "at most", orders: [-1, 0] },
  eq: { words: "equal to", orders: [0] },
  gte: { words: "at least", orders: [0, 1] },
  gt: { words: "greater than", orders: [1] },
};

/** The order in which doubles are added shows only past this many digits. */
const STEADY_DIGITS = 12;

type Aggregate = { value: string; type: string };

function orderOf(a: Aggregate, b: Aggregate): number {
  const [isNumber, isOtherNumber] = [a, b].map(({ type }) => SQL_NUMBER.test(type));
  if (isNumber !== isOtherNumber)
    throw new UserError("One expression gives a number, and the other does not.");
  if (!isNumber) {
    const gap = readTimestamp(a.value) - readTimestamp(b.value);
    return Number.isNaN(gap) ? compareTexts(a.value, b.value) : Math.sign(gap);
  }
  const isRounded = [a, b].some(({ type }) => type === "DOUBLE" || type === "FLOAT");
  const [number, other] = [a, b].map(({ value }) =>
    isRounded ? Big(value).prec(STEADY_DIGITS) : Big(value),
  );
  return number.cmp(other);
}

const isGiven = (aggregate: { value: string | null; type: string }): aggregate is Aggregate =>
  aggregate.value !== null && !(SQL_NUMBER.test(aggregate.type) && !Number.isFinite(Number(aggregate.value)));

export const aggregationComparison = defineRule({
  type: "aggregationComparison",
  title: "Totals compare",
  synonyms: ["aggregate", "reconcile totals"],
  about:
    "Two aggregates, such as `sum(total)`, compare as stated. The second is over the reference, or else this whole table. NULL fails.",
  dimension: "consistency",
  weight: 3,
  columns: NO_COLUMNS,
  params: z.strictObject({
    expression: Expression.describe("Aggregate"),
    comparison: z.enum(["lt", "lte", "eq", "gte", "gt"]).default("eq").describe("Comparison"),
    referenceExpression: Expression.describe("Aggregate to compare with"),
    reference: Reference.optional(),
    referenceFilter: ReferenceFilter,
  }),
  looksElsewhere: true,
  sentence: (_, { expression, comparison, referenceExpression, reference }) =>
    `${expression} must be ${COMPARISONS[comparison].words} ${referenceExpression}${reference ? ` of ${quote(reference)}` : ""}`,
  async table(
    { scope, rows, other },
    { expression, comparison, referenceExpression, reference, referenceFilter },
  ) {
    const there = await other(reference, referenceFilter);
    const ours = await evaluateAggregate(expression, scope, rows);
    const theirs = await evaluateAggregate(referenceExpression, there.scope, there.rows);
    if (there.invalidRows().length > 0)
      return { passes: false, found: `${referenceExpression} is over a column with invalid values` };
    return {
      passes:
        isGiven(ours) && isGiven(theirs) && COMPARISONS[comparison].orders.includes(orderOf(ours, theirs)),
      found: `they are ${ours.value ?? "NULL"} and ${theirs.value ?? "NULL"}`,
    };
  },
});
