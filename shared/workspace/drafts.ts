import { freeName } from "../basics/names.ts";
import { list, shorten } from "../basics/wording.ts";
import { findFunction, type Script } from "../expression/scripts.ts";
import { typeOf } from "../rules/catalogue/index.ts";
import type { RuleType } from "../rules/definition.ts";
import type { WrittenRule } from "../rules/rule.ts";
import { Rules, sentenceOf } from "../rules/rule.ts";
import type { TypedName } from "./libraries.ts";

const LONGEST_NAME = 60;

/** What is in the rule editor. */
export interface Draft {
  /** Left out until a type is chosen. An empty name stands for the one that `nameFor` gives. */
  rule?: WrittenRule;
  /** The id of the rule that it will take the place of. */
  replaces?: string;
  /** The script that the rule calls, if it is new or being edited. A new one has no id. */
  script?: Script;
}

/** A new script, whose function has a name that no other has. */
export function starterScript(others: readonly Script[]): Script {
  const name = freeName("isValid", (candidate) => findFunction(others, candidate) !== undefined, "");
  return {
    code: `function ${name}(value) {\n  return value.trim().length > 0;\n}`,
    functions: [{ name, parameters: [{ name: "value", type: "text" }], returns: "boolean" }],
  };
}

export const schemaIn = (columns: readonly TypedName[]) =>
  Object.fromEntries(columns.map(({ name, type }) => [name, type]));

/** A rule of a type, with what still applies of the one that was being written. */
export function startRule(type: RuleType, columns: readonly TypedName[], before?: WrittenRule): WrittenRule {
  const { name = "", filter, coverage, severity, importance, tags } = before ?? {};
  const asItIs: Record<string, object> = {
    expectedSchema: { schema: schemaIn(columns) },
    fieldCount: { value: columns.length },
    completeness: { notBlank: true },
    typeConformity: { formats: [{}] },
  };
  const kept = before?.columns?.slice(0, type.columns.max) ?? [];
  return {
    name,
    type: type.type,
    columns: kept,
    ...asItIs[type.type],
    filter,
    coverage,
    severity,
    importance,
    tags,
  };
}

/** Such as “price is positive”. */
export function nameFor(rule: WrittenRule, taken: readonly string[]): string {
  const { title } = typeOf(rule);
  const columns = (rule.columns ?? []).filter(Boolean);
  const readsAsVerb = columns.length === 1 && /^\w+s /.test(title);
  const name = readsAsVerb
    ? `${columns[0]} ${title.toLowerCase()}`
    : [title, list(columns)].filter(Boolean).join(": ");
  return freeName(shorten(name, LONGEST_NAME).trim(), (candidate) => taken.includes(candidate));
}

/** Suggestions as the window offers them. The columns that must have a value share the last line. */
export function suggestionLines(
  suggested: readonly WrittenRule[],
): { sentence: string; rules: WrittenRule[] }[] {
  const required = suggested.filter(({ type }) => type === "notNull");
  const lines = suggested.filter((rule) => !required.includes(rule)).map((rule) => [rule]);
  return [...lines, ...(required.length > 0 ? [required] : [])].map((rules) => {
    const [together] = Rules.parse([{ ...rules[0], columns: rules.flatMap(({ columns = [] }) => columns) }]);
    return { sentence: sentenceOf(together), rules };
  });
}
