import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import { functionsIn, Script } from "../expression/scripts.ts";
import { columnsIn, parseExpression } from "../expression/syntax.ts";
import { ColumnName } from "../layers/settings.ts";
import { COLUMN_TYPES } from "../parse/types.ts";
import { findColumn } from "../table/lookup.ts";
import { type Rule, Rules } from "./rule.ts";
import type { BoundRule } from "./run.ts";

/** Rules that name placeholders where others name columns. */
export const RuleGroup = z.strictObject({
  name: z.string().trim().min(1),
  description: z.string().optional(),
  placeholders: z.record(z.string(), z.enum(COLUMN_TYPES)).default({}),
  scripts: z.array(Script).default([]),
  rules: Rules.default([]),
});
export type RuleGroup = z.output<typeof RuleGroup>;

export const Library = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  groups: z.array(RuleGroup),
});
export type Library = z.output<typeof Library>;

export const GroupUse = z.strictObject({
  file: z.string().min(1).describe("The library"),
  group: z.string().describe("Its group of rules"),
  map: z.record(z.string(), ColumnName).default({}).describe("The column for each placeholder"),
  rules: z.array(z.string()).optional().describe("Only these of its rules"),
  as: z.string().trim().min(1).optional().describe("Stands before the rules' names, in place of the group's"),
});
export type GroupUse = z.output<typeof GroupUse>;

export function groupIn({ groups }: Library, { file, group }: GroupUse): RuleGroup {
  const found = groups.find(({ name }) => name === group);
  if (found) return found;
  throw new UserError(`${file} has no group ${quote(group)}. It has ${namesOf(groups)}.`);
}

const namesOf = (items: readonly { name: string }[]) => quoteAll(items.map(({ name }) => name)) || "none";

/** The chosen rules of a group, called `label: name`, on the columns that its placeholders are mapped to. */
export function applyGroup(group: RuleGroup, { map, rules: chosen }: GroupUse, label: string): BoundRule[] {
  const placeholders = placeholdersOf(group);
  const unknown = Object.keys(map).find((name) => !Object.hasOwn(group.placeholders, name));
  if (unknown !== undefined)
    throw new UserError(
      `${quote(group.name)} has no placeholder ${quote(unknown)}. It has ${namesOf(placeholders)}.`,
    );
  const absent = chosen?.find((name) => !group.rules.some((rule) => rule.name === name));
  if (absent !== undefined)
    throw new UserError(`${quote(group.name)} has no rule ${quote(absent)}. It has ${namesOf(group.rules)}.`);

  const aliases = placeholders.flatMap((placeholder) =>
    Object.hasOwn(map, placeholder.name) ? { ...placeholder, column: map[placeholder.name] } : [],
  );
  return group.rules
    .filter(({ name }) => chosen?.includes(name) ?? true)
    .map((rule) => {
      const unmapped = placeholdersUsed(rule, group).filter((name) => !Object.hasOwn(map, name));
      if (unmapped.length > 0)
        throw new UserError(
          `The rule ${quote(rule.name)} needs a column for ${quoteAll(unmapped)}. Add it to map.`,
        );
      return { rule: { ...rule, name: `${label}: ${rule.name}` }, aliases, scripts: group.scripts };
    });
}

const placeholdersOf = ({ placeholders }: RuleGroup) =>
  Object.entries(placeholders).map(([name, type]) => ({ name, type }));

export function placeholdersUsed(rule: Rule, group: RuleGroup): string[] {
  const placeholders = placeholdersOf(group);
  return [...new Set(namesIn(rule).flatMap((name) => findColumn(placeholders, name)?.name ?? []))];
}

/** Every name by which a rule means a column of its own table. */
function namesIn(rule: Rule): string[] {
  const keys = [rule.match, rule.schema].flatMap((record) => Object.keys(record ?? {}));
  return [...rule.columns, ...keys, ...expressionsIn(rule).flatMap(columnsNamedBy)];
}

function expressionsIn({
  filter,
  expression,
  reference,
  referenceExpression,
  referenceFilter,
}: Rule): string[] {
  const overOwnTable = reference === undefined ? [referenceExpression, referenceFilter] : [];
  return [filter, expression, ...overOwnTable].filter((source) => typeof source === "string");
}

function columnsNamedBy(source: string): string[] {
  try {
    return columnsIn(parseExpression(source));
  } catch {
    // A broken expression puts its own rule in error when that runs.
    return [];
  }
}

/** The group with a copy of another's rule, and the placeholders that had to be added for it. Its scripts come along. */
export function copyRule(rule: Rule, from: RuleGroup, to: RuleGroup): { group: RuleGroup; added: string[] } {
  const isTaken = (name: string) => to.rules.some((other) => other.name === name);
  let name = rule.name;
  for (let copy = 1; isTaken(name); copy++) name = `${rule.name}_Copy${copy}`;
  const added = placeholdersUsed(rule, from).filter(
    (placeholder) => !Object.hasOwn(to.placeholders, placeholder),
  );

  const words = new Set(
    JSON.stringify([rule.function, ...expressionsIn(rule)])
      .toLowerCase()
      .match(/\w+/g),
  );
  const present = new Set(functionsIn(to.scripts).map((signature) => signature.name));
  const scripts = from.scripts.filter(({ functions }) =>
    functions.some((signature) => words.has(signature.name.toLowerCase()) && !present.has(signature.name)),
  );
  const placeholders = {
    ...to.placeholders,
    ...Object.fromEntries(added.map((placeholder) => [placeholder, from.placeholders[placeholder]])),
  };
  return {
    group: {
      ...to,
      placeholders,
      scripts: [...to.scripts, ...scripts],
      rules: [...to.rules, { ...rule, name }],
    },
    added,
  };
}
