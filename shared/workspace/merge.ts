import { canonicalJson } from "../basics/json.ts";
import { uniqueItems } from "../basics/lists.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { withCopies } from "./copy-rules.ts";
import { libraryNameOf } from "./libraries.ts";
import type { ReferenceFiles } from "./references.ts";
import { asNewRule, ruleSetOf, writtenForm } from "./rule-set.ts";

/** A plan with another's rules, scripts, reference tables, library groups and tags added to its own. */
export async function withRulesOf(
  plan: WrittenPlan,
  files: ReferenceFiles,
  other: WrittenPlan,
  otherFiles: ReferenceFiles,
): Promise<WrittenPlan> {
  const merged = await withCopies(ruleSetOf(plan, files), ruleSetOf(other, otherFiles));
  const isApplied = (use: WrittenUse) =>
    plan.libraries?.some((applied) => placeOfUse(applied) === placeOfUse(use));
  return {
    ...plan,
    ...writtenForm(merged),
    libraries: joinedLists(
      plan.libraries,
      other.libraries?.filter((use) => !isApplied(use)),
    ),
    tags: joinedLists(plan.tags, other.tags),
    untranslated: joinedLists(plan.untranslated, other.untranslated),
  };
}

export type WrittenUse = NonNullable<WrittenPlan["libraries"]>[number];

/** Tells the uses of a plan apart: a group may be applied twice, to different columns. */
export const placeOfUse = ({ file, group, map = {} }: WrittenUse): string =>
  canonicalJson([libraryNameOf(file), group, map]);

function joinedLists<Item>(items: readonly Item[] = [], others: readonly Item[] = []): Item[] | undefined {
  return items.length + others.length > 0 ? uniqueItems([...items, ...others]) : undefined;
}

/** The settings of both plans' columns. Where they differ the second wins, but tags add up. */
export function withColumnsOf(first: WrittenPlan, second: WrittenPlan): WrittenPlan["columns"] {
  const columns = new Map(Object.entries(first.columns ?? {}));
  for (const [name, added] of Object.entries(second.columns ?? {}))
    columns.set(name, {
      ...columns.get(name),
      ...added,
      tags: joinedLists(columns.get(name)?.tags, added.tags),
    });
  return columns.size > 0 ? Object.fromEntries(columns) : undefined;
}

/** A contract adds to a plan, and takes the place only of what has the same name. */
export function withContract(plan: WrittenPlan, contract: WrittenPlan): WrittenPlan {
  const { rules: added = [] } = contract;
  const rules = (plan.rules ?? []).filter((existing) => !added.some(({ name }) => name === existing.name));
  // A rule that was renamed still has its old name as its id.
  for (const rule of added)
    rules.push(asNewRule({ id: plan.rules?.find(({ name }) => name === rule.name)?.id, ...rule }, rules));
  return {
    ...plan,
    ...contract,
    read: (plan.read || contract.read) && { ...plan.read, ...contract.read },
    columns: withColumnsOf(plan, contract),
    tags: joinedLists(plan.tags, contract.tags),
    references: { ...plan.references, ...contract.references },
    rules,
    untranslated: joinedLists(plan.untranslated, contract.untranslated),
  };
}
