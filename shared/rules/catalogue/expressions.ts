import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { list, quote, quoteAll } from "../../basics/wording.ts";
import { callOnRows } from "../../expression/calls.ts";
import { requireArguments } from "../../expression/evaluate.ts";
import { findFunction, functionsIn } from "../../expression/scripts.ts";
import { cellAt } from "../../table/column.ts";
import { defineRule, one, some } from "../definition.ts";
import { displayTolerance, Expression, Tolerance } from "../params.ts";

const TRANSLATED = "the [expressions that translate](spark.md#expressions)";

export const satisfiesExpression = defineRule({
  type: "satisfiesExpression",
  title: "Satisfies an expression",
  synonyms: ["consistency", "general expression", "SQL", "formula"],
  about: "The expression is TRUE. The columns only pick the cells to flag.",
  dimension: "consistency",
  weight: 3,
  columns: some("any", 0),
  params: z.strictObject({ expression: Expression.describe("This must be TRUE") }),
  seesNulls: true,
  sqlLimit: TRANSLATED,
  needs: ({ expression }) => ({ expressions: [expression] }),
  sentence: (_, { expression }) => `each row must satisfy ${expression}`,
  predicate: ({ expression }) => ({ kind: "satisfies", expression }),
});

export const predictedBy = defineRule({
  type: "predictedBy",
  title: "Follows from an expression",
  synonyms: ["calculated", "derived"],
  about: "The number is within the tolerance of the expression. A NULL prediction is not checked.",
  dimension: "accuracy",
  weight: 3,
  columns: one("number"),
  sqlLimit: TRANSLATED,
  params: z.strictObject({ expression: Expression.describe("Expected value"), tolerance: Tolerance }),
  needs: ({ expression }) => ({ expressions: [expression] }),
  sentence: ([column], { expression, tolerance }) =>
    `${column} must equal ${expression}${displayTolerance(tolerance)}`,
  predicate: ({ expression, tolerance }) => ({ kind: "near", to: { expression }, tolerance }),
});

export const userDefinedFunction = defineRule({
  type: "userDefinedFunction",
  title: "Passes a script",
  synonyms: ["script", "JavaScript", "function"],
  about: "The function returns `true`. The columns are its arguments.",
  dimension: "consistency",
  weight: 3,
  columns: some("text"),
  params: z.strictObject({ function: z.string().min(1).meta({ format: "function" }).describe("Function") }),
  needs: (params) => ({ functions: [params.function] }),
  sentence: (columns, params) => `${list(columns)} must pass ${params.function}`,
  async rows({ names, scope, rows }, { function: name }) {
    const called = findFunction(scope.scripts, name);
    const known = functionsIn(scope.scripts).map((signature) => signature.name);
    if (!called)
      throw new UserError(
        `No script lists a function ${quote(name)}; there is ${quoteAll(known) || "none"}.`,
      );
    if (called.returns !== "boolean")
      throw new UserError(`${quote(name)} must return boolean, not ${called.returns}.`);
    requireArguments(called, names.length);
    const args = called.parameters.map(({ type }, at) => scope.operand(names[at], type));
    const { results, failures } = await callOnRows(called, args, rows, scope);
    const thrownAt = failures && rows.find((row) => cellAt(failures, row) !== null);
    if (failures && thrownAt !== undefined)
      throw new UserError(`In row ${thrownAt + 1}, ${cellAt(failures, thrownAt)}`);
    return { passes: (row) => results.values[results.codes[row]] === 1 };
  },
});
