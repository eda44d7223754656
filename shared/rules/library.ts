import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { idOf } from "../basics/id.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import { Script } from "../expression/scripts.ts";
import { ColumnName } from "../layers/settings.ts";
import { COLUMN_TYPES } from "../parse/types.ts";
import { findColumn } from "../table/lookup.ts";
import { needsOf } from "./needs.ts";
import { listReferences, References } from "./references.ts";
import { type Rule, Rules } from "./rule.ts";
import type { BoundRule } from "./run.ts";

/** Rules that name placeholders where others name columns. */
export const RuleGroup = z.strictObject({
  name: z.string().trim().min(1),
  description: z.string().optional(),
  placeholders: z.record(z.string(), z.enum(COLUMN_TYPES)).default({}),
  scripts: z.array(Script).default([]),
  references: References.optional().describe("For a plan that has none of these names"),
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
  except: z.array(z.string()).optional().describe("All but these of its rules"),
  as: z.string().trim().min(1).optional().describe("Stands before the rules' names, in place of the group's"),
});
export type GroupUse = z.output<typeof GroupUse>;

export function groupIn({ groups }: Library, { file, group }: GroupUse): RuleGroup {
  const found = groups.find(({ name }) => name === group);
  if (found) return found;
  throw new UserError(`${file} has no group ${quote(group)}. It has ${namesOf(groups)}.`);
}

const namesOf = (items: readonly { name: string }[]) => quoteAll(items.map(({ name }) => name)) || "none";

/** A use names a rule by its id, or else by its name. */
const ruleIn = ({ rules }: RuleGroup, name: string) =>
  rules.find((rule) => idOf(rule) === name) ?? rules.find((rule) => rule.name === name);

export function chosenRules(
  group: RuleGroup,
  { rules: only, except = [] }: Pick<GroupUse, "rules" | "except">,
): Rule[] {
  const isIn = (names: readonly string[], rule: Rule) => names.some((name) => ruleIn(group, name) === rule);
  return group.rules.filter((rule) => (!only || isIn(only, rule)) && !isIn(except, rule));
}

/** The chosen rules of a group, called `label: name`, on the columns that its placeholders are mapped to. */
export function applyGroup(group: RuleGroup, use: GroupUse, label: string): BoundRule[] {
  const { map } = use;
  const placeholders = placeholdersOf(group);
  const unknown = Object.keys(map).find((name) => !Object.hasOwn(group.placeholders, name));
  if (unknown !== undefined)
    throw new UserError(
      `${quote(group.name)} has no placeholder ${quote(unknown)}. It has ${namesOf(placeholders)}.`,
    );
  const absent = use.rules?.find((name) => !ruleIn(group, name));
  if (absent !== undefined)
    throw new UserError(`${quote(group.name)} has no rule ${quote(absent)}. It has ${namesOf(group.rules)}.`);

  const aliases = placeholders.flatMap((placeholder) =>
    Object.hasOwn(map, placeholder.name) ? { ...placeholder, column: map[placeholder.name] } : [],
  );
  return chosenRules(group, use).map((rule) => {
    const unmapped = placeholdersUsed(rule, group).filter((name) => !Object.hasOwn(map, name));
    if (unmapped.length > 0)
      throw new UserError(
        `The rule ${quote(rule.name)} needs a column for ${quoteAll(unmapped)}. Add it to map.`,
      );
    const [id, name] = [rule.id && `${label}: ${rule.id}`, `${label}: ${rule.name}`];
    return {
      rule: { ...rule, id, name },
      aliases,
      scripts: group.scripts,
      references: listReferences(group.references),
    };
  });
}

export const placeholdersOf = ({ placeholders }: RuleGroup) =>
  Object.entries(placeholders).map(([name, type]) => ({ name, type }));

export function placeholdersUsed(rule: Rule, group: RuleGroup): string[] {
  const placeholders = placeholdersOf(group);
  return [...new Set(needsOf(rule).columns.flatMap((name) => findColumn(placeholders, name)?.name ?? []))];
}
