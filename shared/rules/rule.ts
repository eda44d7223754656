import * as z from "zod";
import { Id } from "../basics/id.ts";
import { capitalize, quote } from "../basics/wording.ts";
import { IMPORTANCES } from "../findings/vocabulary.ts";
import { ColumnName } from "../layers/settings.ts";
import { RULE_TYPES, typeOf } from "./catalogue/index.ts";
import { isOnRows, type RuleType } from "./definition.ts";
import { Expression } from "./params.ts";

/** What a rule of any type may say. */
export const RuleOptions = z.strictObject({
  id: Id,
  name: z.string().trim().min(1).describe("Name"),
  filter: Expression.optional().describe("Only the rows where"),
  ifPresent: z.boolean().optional().describe("Pass if one of its columns is absent"),
  coverage: z.number().min(0).max(100).default(100).describe("Percent of rows that must pass"),
  severity: z.enum(["fail", "warn"]).default("fail").describe("When it fails"),
  origin: z.enum(["authored", "inferred"]).default("authored").describe("Origin"),
  importance: z.enum(IMPORTANCES).optional().describe("Importance"),
  tags: z.array(z.string()).default([]).describe("Tags"),
});

type Typed = { type: string; [parameter: string]: unknown };
export type Rule = z.output<typeof RuleOptions> & Typed & { columns: string[] };
export type WrittenRule = z.input<typeof RuleOptions> & Typed & { columns?: string[] };

function schemaOf({ type, title, params, columns: { min, max } }: RuleType): z.ZodObject {
  const counted = z.array(ColumnName).min(min);
  const columns = (Number.isFinite(max) ? counted.max(max) : counted).describe("Columns");
  return params
    .safeExtend({
      ...RuleOptions.shape,
      type: z.literal(type),
      columns: min > 0 ? columns : columns.default([]),
    })
    .meta({ title });
}

const [first, ...others] = RULE_TYPES.map(schemaOf);

/** The types are listed at run time, so the compiler knows only what they have in common. */
const Rule = z.discriminatedUnion("type", [first, ...others]) as z.ZodType as z.ZodType<Rule, WrittenRule>;

export const Rules = z.array(Rule).superRefine((rules, context) => {
  const names = new Set<string>();
  for (const [at, { name }] of rules.entries()) {
    if (names.has(name))
      context.addIssue({
        code: "custom",
        path: [at, "name"],
        message: `another rule is called ${quote(name)} too`,
      });
    names.add(name);
  }
});

/** What the rule demands, in words. `columns` gives the real names behind a library's placeholders. */
export function sentenceOf(rule: Rule, columns: readonly string[] = rule.columns): string {
  const demand = typeOf(rule).sentence(columns.map(quote), rule);
  const scope = [
    rule.coverage < 100 && isOnRows(typeOf(rule)) ? `in ${rule.coverage}% of rows` : [],
    rule.filter === undefined ? [] : `where ${rule.filter}`,
  ].flat();
  const opening = /^(?:the|each|no|a|rows) /.test(demand) ? capitalize(demand) : demand;
  return `${opening}${scope.length > 0 ? `, ${scope.join(" ")}` : ""}.`;
}

/** The rule with each of its texts replaced, given the `format` that its type declares for that parameter. */
export function mapParams(
  rule: WrittenRule,
  replace: (format: string | undefined, text: string) => string,
): WrittenRule {
  const map = (value: unknown, schema: z.core.JSONSchema._JSONSchema | undefined): unknown => {
    if (typeof schema !== "object") return value;
    if (typeof value === "string") return replace(schema.format, value);
    if (value?.constructor !== Object) return value;
    const entries = Object.entries(value).map(([key, part]) => [
      key,
      map(part, schema.properties?.[key] ?? schema.additionalProperties),
    ]);
    return Object.fromEntries(entries);
  };
  return map(
    rule,
    z.toJSONSchema(schemaOf(typeOf(rule)), { io: "input", unrepresentable: "any" }),
  ) as WrittenRule;
}
