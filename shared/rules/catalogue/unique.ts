import Big from "big.js";
import * as z from "zod";
import { formatNumber, list } from "../../basics/wording.ts";
import { defineRule, one, some } from "../definition.ts";
import { matchedRows } from "../matching/match.ts";
import { displayLimits, Expression, isWithinLimits, NO_PARAMS, withLimits } from "../params.ts";
import { not } from "../predicate.ts";

export const unique = defineRule({
  type: "unique",
  title: "Is unique",
  synonyms: ["primary key", "no duplicates"],
  about: "No other row has these values. Null is a value, and every copy fails.",
  dimension: "uniqueness",
  weight: 2,
  columns: some("any"),
  params: NO_PARAMS,
  seesNulls: true,
  sentence: (columns) => `${list(columns)} must be unique${columns.length > 1 ? " together" : ""}`,
  predicate: () => ({ kind: "unique" }),
});

export const uniqueness = defineRule({
  type: "uniqueness",
  title: "Has no near match",
  synonyms: ["fuzzy unique", "tolerance"],
  about:
    "No other row matches in every column: exactly, or by that column's expression over two values `a` and `b`.",
  dimension: "uniqueness",
  weight: 3,
  columns: some("any"),
  params: z.strictObject({
    match: z
      .record(
        z.string().meta({ format: "column" }),
        Expression.meta({ examples: ["abs(a - b) <= 0.5", "levenshtein(a, b) <= 1"] }),
      )
      .optional()
      .describe("When two values a and b match"),
  }),
  needs: ({ match = {} }) => ({ columns: Object.keys(match), otherExpressions: Object.values(match) }),
  sentence(columns, { match = {} }) {
    const loosely = list(Object.values(match));
    return `no two rows may match in ${list(columns)}${loosely && `, by ${loosely}`}`;
  },
  sqlLimit: "without `match`",
  predicate: ({ match = {} }) =>
    Object.keys(match).length === 0
      ? { kind: "unique" }
      : not({
          kind: "local",
          what: "A near match",
          verdicts: async (subject) => ({ passes: await matchedRows(subject, match) }),
        }),
});

export const distinctCount = defineRule({
  type: "distinctCount",
  title: "Has so many different values",
  synonyms: ["cardinality"],
  about: "The count of different texts is within the limits.",
  dimension: "uniqueness",
  weight: 1,
  columns: one("text"),
  params: withLimits({}, z.number().min(0)),
  sentence: ([column], limits) => `${column} must have ${displayLimits(limits)} different values`,
  aggregate: () => ({ kind: "distinct" }),
  judge: ({ figure = Big(0) }, limits) => ({
    passes: isWithinLimits(figure, limits),
    found: `it has ${formatNumber(figure.toNumber())}`,
  }),
});
