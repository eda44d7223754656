import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { list, quote } from "../../basics/wording.ts";
import type { Operand } from "../../expression/operand.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import { defineRule, one } from "../definition.ts";
import { displayValues, Negate, Reference, ReferenceColumn, spanOf, Timestamp, Values } from "../params.ts";
import { against, all, any, compare, isTrue, not, type Predicate } from "../predicate.ts";

export const expectedValues = defineRule({
  type: "expectedValues",
  title: "Is one of",
  synonyms: ["allowed values", "in set", "enum"],
  about: "The value is listed.",
  dimension: "conformity",
  weight: 2,
  columns: one("any"),
  params: z.strictObject({ values: Values }),
  sentence: ([column], { values }) => `${column} must be ${displayValues(values)}`,
  predicate: ({ values }) => ({ kind: "listed", values }),
});

const End = z.union([z.number(), Timestamp]);
const Range = z
  .strictObject({ from: End.describe("From"), to: End.describe("To") })
  .refine(({ from, to }) => typeof from === typeof to, "must be of two numbers or of two dates")
  .refine((range) => !(endsOf(range)[0] > endsOf(range)[1]), {
    path: ["to"],
    message: "must not be below from",
  });
type Range = { from: number | string; to: number | string };

const endsOf = ({ from, to }: Range) => [
  typeof from === "number" ? from : spanOf(from).first,
  typeof to === "number" ? to : spanOf(to).last,
];

function inRange(column: Pick<Operand, "name" | "type">, range: Range): Predicate {
  const isOfNumbers = typeof range.from === "number";
  if (isOfNumbers ? isDated(column.type) : isNumeric(column.type))
    throw new UserError(
      `${quote(column.name)} holds ${column.type}, but a range is of ${isOfNumbers ? "numbers" : "dates"}.`,
    );
  const type = isOfNumbers ? "decimal" : "timestamp";
  const [from, to] = endsOf(range);
  return all(compare(against(range.from, type), ">=", from), compare(against(range.to, type), "<=", to));
}

export const valueConformity = defineRule({
  type: "valueConformity",
  title: "Is in lists or ranges",
  synonyms: ["exclusion list", "not one of", "forbidden values"],
  about:
    "The value is among `values`, in the `list` or in one of the `ranges`. With `negate`, in none of them.",
  dimension: "conformity",
  weight: 2,
  columns: one("any"),
  params: z
    .strictObject({
      values: Values.optional(),
      list: z
        .strictObject({ reference: Reference, column: ReferenceColumn.describe("Its column") })
        .optional()
        .describe("Values from a table"),
      ranges: z.array(Range).min(1).optional().describe("Ranges of numbers or dates"),
      negate: Negate,
    })
    .refine((params) => params.values ?? params.list ?? params.ranges, "needs values, list or ranges"),
  needs: (params) => ({ references: [params.list?.reference] }),
  sentence([column], params) {
    const choices = [
      params.values ? displayValues(params.values) : [],
      params.list ? `in ${quote(params.list.reference)}` : [],
      params.ranges?.map(({ from, to }) => `from ${from} to ${to}`) ?? [],
    ];
    return `${column} must ${params.negate ? "not " : ""}be ${list(choices.flat(), "or")}`;
  },
  predicate({ values, list: source, ranges = [], negate }, { columns: [column] }) {
    const isAmong = any(
      ...ranges.map((range) => inRange(column, range)),
      values && { kind: "listed", values },
      source && { kind: "listedIn", ...source },
    );
    // A word among numbers passes by being listed, but not by being absent.
    return isTrue(negate ? all({ kind: "readsAs" }, not(isAmong)) : isAmong);
  },
});
