import { messageOf } from "../basics/problem.ts";
import { capitalize, list, shorten } from "../basics/wording.ts";
import type { Finding, Report } from "../check/report.ts";
import type { Script } from "../expression/scripts.ts";
import { columnsIn, parseExpression } from "../expression/syntax.ts";
import { isoDate } from "../parse/calendar.ts";
import type { ColumnSummary } from "../profile/summary.ts";
import { RULE_TYPES, typeOf } from "../rules/catalogue/index.ts";
import type { RuleType } from "../rules/definition.ts";
import type { WrittenRule } from "../rules/rule.ts";
import { findColumn, noSuchColumn } from "../table/lookup.ts";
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

const schemaIn = (columns: readonly TypedName[]) =>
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
  const kept = before?.columns?.slice(0, type.columns.most) ?? [];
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

/** A rule that would catch a finding again, as far as the finding tells. */
export function ruleFor(finding: Finding, report: Report): WrittenRule {
  const { layer, kind, columns, evidence, low, high } = finding;
  const rule = (type: string, params = {}): WrittenRule => ({ name: "", type, columns, ...params });
  const column = report.columns.find(({ name }) => name === columns[0]);
  const box = evidence?.kind === "spread" ? { ...evidence.boxes[0], scale: evidence.scale } : undefined;

  if (layer === "dupes")
    return rule("unique", columns.length > 0 ? {} : { columns: report.columns.map(({ name }) => name) });
  if (layer === "patterns") return rule("satisfiesExpression");
  if (kind === "rowCount") {
    const limits = { min: low && Math.max(0, Math.floor(low)), max: high && Math.ceil(high) };
    return rule("volumetric", { comparison: "value", ...limits });
  }
  if (kind === "schema" || !column)
    return rule("expectedSchema", { columns: [], schema: schemaIn(report.columns) });
  if (box?.scale === "number") return rule("between", { min: rounded(box.low), max: rounded(box.high) });
  if (box?.scale === "moment") return rule("betweenTimes", { min: isoDate(box.low), max: isoDate(box.high) });

  const onFirst = (type: string, params = {}) => rule(type, { columns: [column.name], ...params });
  const odd = oddValuesIn(finding, column);
  const usual = column.commonest.map(({ text }) => text).filter((text) => !odd.includes(text));
  if (["invalid", "type"].includes(kind)) return onFirst("isType", { dataType: column.type });
  if (["missing", "nulls", "empties"].includes(kind)) return onFirst("completeness", { notBlank: true });
  if (kind === "whitespace") return onFirst("matchesPattern", { pattern: "\\S+( \\S+)*" });
  if (layer === "shapes" || kind === "format")
    return onFirst("matchesPattern", { pattern: [...new Set(usual.map(patternOf))].join("|") });
  if (odd.length === 0) return onFirst("metric", { comparison: "percent", min: -10, max: 10 });
  const knowsEveryValue = column.distinct <= column.commonest.length;
  return knowsEveryValue
    ? onFirst("expectedValues", { values: usual })
    : onFirst("valueConformity", { values: odd, negate: true });
}

const rounded = (limit: number) => Number(limit.toPrecision(3));

function oddValuesIn({ examples }: Finding, column: ColumnSummary): string[] {
  const at = examples.columns.findIndex(({ name }) => name === column.name);
  return [...new Set(examples.rows.flatMap(({ cells }) => cells[at] ?? []))];
}

/** The regular expression for texts that are built like this one. */
const patternOf = (text: string) =>
  text.replace(/(\d+)|(\p{L}+)|[\\^$.*+?()[\]{}|]/gu, (part, digits, letters) =>
    digits ? `\\d{${part.length}}` : letters ? "\\pL+" : `\\${part}`,
  );

export interface Mistake {
  from: number;
  to: number;
  message: string;
}

/** What can be told of an expression without running it. Unknown columns are passed over if none are given. */
export function mistakesIn(expression: string, columns: readonly string[]): Mistake[] {
  const whole = { from: 0, to: expression.length };
  const known = columns.map((name) => ({ name }));
  try {
    const named = expression.trim() === "" ? [] : [...new Set(columnsIn(parseExpression(expression)))];
    const unknown = named.filter((name) => known.length > 0 && !findColumn(known, name));
    return unknown.map((name) => {
      const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      const from = expression.search(new RegExp(`(?<!\\w)${escaped}(?!\\w)`));
      const place = from < 0 ? whole : { from, to: from + name.length };
      return { ...place, message: capitalize(noSuchColumn(known, name)) };
    });
  } catch (error) {
    return [{ ...whole, message: messageOf(error) }];
  }
}
