import { idOf } from "../basics/id.ts";
import { canonicalJson } from "../basics/json.ts";
import { uniqueItems } from "../basics/lists.ts";
import type { WrittenStep } from "../fixes/step.ts";
import { type Relationship, relationshipKey } from "../history/membership.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { chosenRules } from "../rules/library.ts";
import type { Rule } from "../rules/rule.ts";
import { withCopies } from "./copy-rules.ts";
import { groupFor, libraryNameOf, type NamedGroups } from "./libraries.ts";
import type { ReferenceFiles } from "./references.ts";
import { asNewRule, ruleSetOf, writtenForm } from "./rule-set.ts";

/** A plan with another's rules, scripts, reference tables, library groups, tags and steps added to its own. */
export async function withRulesOf(
  plan: WrittenPlan,
  files: ReferenceFiles,
  other: WrittenPlan,
  otherFiles: ReferenceFiles,
): Promise<WrittenPlan> {
  const merged = await withCopies(ruleSetOf(plan, files), ruleSetOf(other, otherFiles));
  return {
    ...plan,
    ...writtenForm(merged),
    libraries: joinedLists(
      plan.libraries,
      other.libraries?.filter((use) => !twinOf(use, plan.libraries)),
    ),
    tags: joinedLists(plan.tags, other.tags),
    untranslated: joinedLists(plan.untranslated, other.untranslated),
    fixes: withStepsOf(plan, other),
  };
}

/** Steps that the plan lacks come after its own. Where it has steps they are switched off, since they were not made to follow those. */
function withStepsOf({ fixes: present }: WrittenPlan, { fixes: others }: WrittenPlan): WrittenPlan["fixes"] {
  if (!present?.length) return others ?? present;
  const known = new Set(present.map(stepIdentity));
  const added = (others ?? []).filter((step) => !known.has(stepIdentity(step)));
  return [...present, ...added.map((step) => ({ ...step, off: true }))];
}

/** The same for a step whether it is on or off. */
export const stepIdentity = (step: WrittenStep): string => canonicalJson({ ...step, off: undefined });

export type WrittenUse = NonNullable<WrittenPlan["libraries"]>[number];

/** Tells the uses of a plan apart: a group may be applied twice, to different columns. */
export const placeOfUse = ({ file, group, map = {} }: WrittenUse): string =>
  canonicalJson([libraryNameOf(file), group, map]);

export const twinOf = (use: WrittenUse, others: readonly WrittenUse[] = []): WrittenUse | undefined =>
  others.find((other) => placeOfUse(other) === placeOfUse(use));

/** The uses with every rule ticked that the others apply in the same place, and the rules that this ticks. */
export function withTicksOf(
  present: readonly WrittenUse[] | undefined,
  others: readonly WrittenUse[] | undefined,
  libraries: readonly NamedGroups[],
) {
  const ticked: Rule[] = [];
  const uses = present?.map((use) => {
    const [group, twin] = [groupFor(libraries, use), twinOf(use, others)];
    if (!group || !twin) return use;
    const [own, theirs] = [chosenRules(group, use), chosenRules(group, twin)];
    const gained = theirs.filter((rule) => !own.includes(rule));
    if (gained.length === 0) return use;
    ticked.push(...gained);
    const except = group.rules.filter((rule) => !own.includes(rule) && !gained.includes(rule)).map(idOf);
    return { ...use, rules: undefined, except: except.length > 0 ? except : undefined };
  });
  return { uses, ticked };
}

function joinedLists<Item>(items: readonly Item[] = [], others: readonly Item[] = []): Item[] | undefined {
  return items.length + others.length > 0 ? uniqueItems([...items, ...others]) : undefined;
}

function joinedRelationships(
  some: Relationship[] = [],
  others: Relationship[] = [],
): Relationship[] | undefined {
  return joinedLists([...new Map([...some, ...others].map((one) => [relationshipKey(one), one])).values()]);
}

/** A plan's relationships and dismissals, with those of another that it has not judged itself. */
export function withJudgementsOf(plan: WrittenPlan, other: WrittenPlan) {
  const judged = [...(plan.relationships ?? []), ...(plan.notRelationships ?? [])].map(relationshipKey);
  const joined = (kind: "relationships" | "notRelationships") =>
    joinedLists(
      plan[kind],
      other[kind]?.filter((one) => !judged.includes(relationshipKey(one))),
    );
  return { relationships: joined("relationships"), notRelationships: joined("notRelationships") };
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
    relationships: joinedRelationships(plan.relationships, contract.relationships),
    untranslated: joinedLists(plan.untranslated, contract.untranslated),
  };
}
