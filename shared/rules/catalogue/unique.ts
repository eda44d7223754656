import Big from "big.js";
import * as z from "zod";
import { formatNumber, list } from "../../basics/wording.ts";
import { groupRows } from "../../table/combine.ts";
import { byValue, countsIn } from "../compare.ts";
import { defineRule, one, type RowVerdicts, type Subject, some } from "../definition.ts";
import { matchedRows } from "../matching/match.ts";
import { displayLimits, Expression, isWithinLimits, NO_PARAMS, withLimits } from "../params.ts";

function withoutCopies({ columns, rows, view }: Subject): RowVerdicts {
  const { codes, counts } = groupRows(columns.map(byValue), rows);
  const groups = new Int32Array(view.table.rows);
  for (let at = 0; at < rows.length; at++) groups[rows[at]] = codes[at];
  return { passes: (row) => counts[groups[row]] === 1, groupOf: (row) => groups[row] };
}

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
  rows: withoutCopies,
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
  async rows(subject, { match = {} }) {
    if (Object.keys(match).length === 0) return withoutCopies(subject);
    const isMatched = await matchedRows(subject, match);
    return { passes: (row) => !isMatched(row) };
  },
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
  table({ columns: [column], rows }, limits) {
    const distinct = countsIn(column, rows).filter(Boolean).length;
    return { passes: isWithinLimits(Big(distinct), limits), found: `it has ${formatNumber(distinct)}` };
  },
});
