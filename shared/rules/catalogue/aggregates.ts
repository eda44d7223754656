import Big from "big.js";
import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { compareTexts } from "../../basics/lists.ts";
import { count, formatNumber, plural, quote, quoteAll } from "../../basics/wording.ts";
import type { AggregateValue } from "../../expression/compute.ts";
import { evaluateAggregates, SQL_NUMBER } from "../../expression/evaluate.ts";
import { tableEvidence } from "../../findings/evidence.ts";
import { ColumnName } from "../../layers/settings.ts";
import { readTimestamp } from "../../parse/timestamp.ts";
import { cellAt } from "../../table/column.ts";
import { defineRule, NO_COLUMNS } from "../definition.ts";
import { counterpartsIn, sharedKeys } from "../keys.ts";
import {
  displayTolerance,
  Expression,
  onOtherTable,
  Reference,
  ReferenceColumns,
  ReferenceFilter,
  Tolerance,
} from "../params.ts";

const COMPARISONS = {
  lt: { words: "less than", orders: [-1] },
  lte: { words: "at most", orders: [-1, 0] },
  eq: { words: "equal to", orders: [0] },
  gte: { words: "at least", orders: [0, 1] },
  gt: { words: "greater than", orders: [1] },
};

/** The order in which doubles are added shows only past this many digits. */
const STEADY_DIGITS = 12;
const SHOWN_GROUPS = 50;

const Params = z
  .strictObject({
    expression: Expression.meta({ examples: ["sum(total)"] }).describe("Aggregate"),
    by: z.array(ColumnName).min(1).optional().describe("For each value of"),
    comparison: z.enum(["lt", "lte", "eq", "gte", "gt"]).default("eq").describe("Comparison"),
    reference: Reference.optional(),
    referenceExpression: Expression.meta({ examples: ["sum(price * quantity)"] }).describe(
      "Aggregate to compare with",
    ),
    referenceBy: ReferenceColumns.optional().describe("Its columns for those groups, if their names differ"),
    referenceFilter: ReferenceFilter,
    tolerance: Tolerance,
  })
  .refine(({ by, referenceBy }) => !referenceBy || by?.length === referenceBy.length, {
    path: ["referenceBy"],
    message: "must name as many columns as by",
  });
type Params = z.infer<typeof Params>;

export const aggregationComparison = defineRule({
  type: "aggregationComparison",
  title: "Totals compare",
  synonyms: [
    "aggregate",
    "reconcile totals",
    "grouped totals",
    "subtotals",
    "each total equals the sum of its lines",
  ],
  about:
    "Two aggregates, such as `sum(total)`, compare as stated. The second is over the reference, or else this whole table. With `by`, they must do so in every group, and both sides must have it. NULL fails.",
  dimension: "consistency",
  weight: 3,
  columns: NO_COLUMNS,
  params: Params,
  needs({ expression, by = [], reference, referenceBy = [], referenceExpression, referenceFilter }) {
    const other = onOtherTable(reference, [referenceExpression, referenceFilter]);
    const columns = reference === undefined ? [...by, ...referenceBy] : by;
    return { ...other, columns, expressions: [expression, ...(other.expressions ?? [])] };
  },
  sentence: (_, { expression, by, comparison, referenceExpression, reference, tolerance }) =>
    `${expression} must be ${COMPARISONS[comparison].words} ${referenceExpression}${reference ? ` of ${quote(reference)}` : ""}${by ? ` for each ${quoteAll(by)}` : ""}${displayTolerance(tolerance)}`,
  async table({ view, scope, rows, other }, params) {
    const { expression, by = [], referenceBy = by, referenceExpression } = params;
    const there = await other(params.reference, params.referenceFilter);
    const ourKeys = { columns: by.map((name) => view.read(name)), rows };
    const theirKeys = counterpartsIn(there, referenceBy, ourKeys.columns);
    const groups = params.by && sharedKeys(ourKeys, theirKeys);
    const ours = await evaluateAggregates(expression, scope, rows, groups?.ours.codes);
    const theirs = await evaluateAggregates(
      referenceExpression,
      there.scope,
      there.rows,
      groups?.theirs.codes,
    );
    if (there.invalidRows().length > 0)
      return { passes: false, found: `${referenceExpression} is over a column with invalid values` };

    const compared = [...new Set([...ours.keys(), ...theirs.keys()])]
      .sort((a, b) => a - b)
      .map((group) => ({ group, ...compare(ours.get(group), theirs.get(group), params) }));
    const failing = compared.filter(({ holds }) => !holds);
    if (!groups)
      return {
        passes: failing.length === 0,
        found: `they are ${compared[0].ours} and ${compared[0].theirs}`,
      };

    const keyOf = (group: number) => {
      const [side, { codes }] = ours.has(group) ? [ourKeys, groups.ours] : [theirKeys, groups.theirs];
      const row = side.rows[codes.indexOf(group)];
      return side.columns.map((column) => cellAt(column, row));
    };
    const shown = failing
      .slice(0, SHOWN_GROUPS)
      .map((failure) => ({ ...failure, key: keyOf(failure.group) }));
    const [example] = shown.map(({ key, ours, theirs }) => {
      const name = key.map((text) => (text === null ? "a blank" : quote(text))).join(", ");
      return `${name} has ${ours} and ${theirs}`;
    });
    return {
      passes: failing.length === 0,
      counts: { checked: compared.length, failed: failing.length },
      found: `${formatNumber(failing.length)} of ${count(compared.length, "group")} ${plural(failing.length, "differs", "differ")}: ${example}`,
      evidence: tableEvidence(
        [...by, expression, referenceExpression, "Difference"],
        shown.map(({ key, ours, theirs, difference }) => [...key, ours, theirs, difference]),
        failing.length,
      ),
    };
  },
});

/** One group's two aggregates, as text, and whether they compare as stated. A side that lacks the group has none. */
function compare(
  a: AggregateValue | undefined,
  b: AggregateValue | undefined,
  { comparison, tolerance }: Params,
) {
  const [ours, theirs] = [a, b].map((aggregate) => (aggregate ? (aggregate.value ?? "NULL") : "no rows"));
  if (!isGiven(a) || !isGiven(b)) return { ours, theirs, difference: null, holds: false };
  const difference = differenceOf(a, b);
  const order = difference
    ? difference.abs().lte(tolerance)
      ? 0
      : difference.cmp(0)
    : orderOfOthers(ours, theirs);
  return {
    ours,
    theirs,
    difference: difference?.toFixed() ?? null,
    holds: COMPARISONS[comparison].orders.includes(order),
  };
}

type Given = AggregateValue & { value: string };

const isGiven = (aggregate: AggregateValue | undefined): aggregate is Given =>
  typeof aggregate?.value === "string" &&
  !(SQL_NUMBER.test(aggregate.type) && !Number.isFinite(Number(aggregate.value)));

/** Undefined unless they are numbers. */
function differenceOf(a: Given, b: Given): Big | undefined {
  const [isNumber, isOtherNumber] = [a, b].map(({ type }) => SQL_NUMBER.test(type));
  if (isNumber !== isOtherNumber)
    throw new UserError("One expression gives a number, and the other does not.");
  if (!isNumber) return undefined;
  const isRounded = [a, b].some(({ type }) => type === "DOUBLE" || type === "FLOAT");
  const [first, second] = [a, b].map(({ value }) =>
    isRounded ? Big(value).prec(STEADY_DIGITS) : Big(value),
  );
  return first.minus(second);
}

function orderOfOthers(a: string, b: string): number {
  const gap = readTimestamp(a) - readTimestamp(b);
  return Number.isNaN(gap) ? compareTexts(a, b) : Math.sign(gap);
}
