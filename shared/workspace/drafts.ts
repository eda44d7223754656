import { list, shorten } from "../basics/wording.ts";
import type { Script } from "../expression/scripts.ts";
import { RULE_TYPES, typeOf } from "../rules/catalogue/index.ts";
import type { RuleType } from "../rules/definition.ts";
import type { WrittenRule } from "../rules/rule.ts";
import type { TypedName } from "./libraries.ts";

const LONGEST_NAME = 60;

/** What is in the rule editor. */
export interface Draft {
  /** Left out until a type is chosen. An empty name stands for the one that `nameFor` gives. */
  rule?: WrittenRule;
  /** The name of the rule that it will take the place of. */
  replaces?: string;
  /** Left out, the scripts stay as they are. */
  scripts?: Script[];
}

export const FIRST_SCRIPT: Script = {
  code: "function isValid(value) {\n  return value.trim().length > 0;\n}",
  functions: [{ name: "isValid", parameters: [{ name: "value", type: "text" }], returns: "boolean" }],
};

/** When a type passes, less the sentences about a plan's keys, for which the form has labels. */
export function aboutOf({ about, params }: RuleType): string {
  const namesKey = (sentence: string) =>
    Object.keys(params.shape).some((key) => sentence.includes(`\`${key}\``));
  return about
    .split(/(?<=\.) /)
    .filter((sentence, at) => at === 0 || !namesKey(sentence))
    .join(" ");
}

/** The types that a search finds: first by a whole name or synonym, then by a part of one, then by what they do. */
export function typesMatching(search: string): RuleType[] {
  const sought = search.trim().toLowerCase();
  const namesOf = ({ title, type, synonyms = [] }: RuleType) =>
    [title, type, ...synonyms].map((name) => name.toLowerCase());
  const ways = [
    (type: RuleType) => namesOf(type).includes(sought),
    (type: RuleType) => namesOf(type).some((name) => name.includes(sought)),
    ({ about, dimension }: RuleType) => `${about} ${dimension}`.toLowerCase().includes(sought),
  ];
  return [...new Set(ways.flatMap((matches) => RULE_TYPES.filter(matches)))];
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

/** The name with the first number that makes it free. */
export function unusedName(name: string, taken: readonly string[]): string {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name} ${number}`;
  return free;
}

/** Such as “price is positive”. */
export function nameFor(rule: WrittenRule, taken: readonly string[]): string {
  const { title } = typeOf(rule);
  const columns = (rule.columns ?? []).filter(Boolean);
  const readsAsVerb = columns.length === 1 && /^\w+s /.test(title);
  const name = readsAsVerb
    ? `${columns[0]} ${title.toLowerCase()}`
    : [title, list(columns)].filter(Boolean).join(": ");
  return unusedName(shorten(name, LONGEST_NAME).trim(), taken);
}
