import { callsIn, columnsIn, type Part } from "../expression/part.ts";
import { findFunction, type Script } from "../expression/scripts.ts";
import { parseExpression } from "../expression/syntax.ts";
import { foldCase } from "../parse/words.ts";
import { typeOf } from "./catalogue/index.ts";
import type { Rule } from "./rule.ts";

/** Everything that a rule's result depends on, by the names that the rule uses. */
export function needsOf(rule: Rule) {
  const needs = typeOf(rule).needs?.(rule) ?? {};
  const parts = partsOf([rule.filter, ...(needs.expressions ?? [])]);
  return {
    columns: [...rule.columns, ...(needs.columns ?? []), ...columnsIn(parts)],
    references: (needs.references ?? []).filter((name) => name !== undefined),
    functions: [...(needs.functions ?? []), ...callsIn([...parts, ...partsOf(needs.otherExpressions ?? [])])],
    runs: needs.runs ?? 0,
    hasExpressions: parts.length > 0,
  };
}

/** Those of some reference tables that a rule reads. */
export const referencesUsed = (rule: Rule, names: readonly string[]): string[] =>
  names.filter((name) => needsOf(rule).references.some((used) => foldCase(used) === foldCase(name)));

/** Those of some scripts that a rule calls. */
export function scriptsUsed(rule: Rule, scripts: readonly Script[]): Script[] {
  const called = needsOf(rule).functions.flatMap((name) => findFunction(scripts, name)?.name ?? []);
  return scripts.filter(({ functions }) => functions.some(({ name }) => called.includes(name)));
}

function partsOf(expressions: readonly (string | undefined)[]): Part[] {
  return expressions.flatMap((source) => {
    try {
      return source === undefined ? [] : parseExpression(source);
    } catch {
      // A broken expression puts its own rule in error when that runs.
      return [];
    }
  });
}
