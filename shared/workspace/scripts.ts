import { UserError } from "../basics/errors.ts";
import { replacing } from "../basics/lists.ts";
import { freeName } from "../basics/names.ts";
import { quote } from "../basics/wording.ts";
import { findFunction, Script, scriptId } from "../expression/scripts.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { needsOf, scriptsUsed } from "../rules/needs.ts";
import type { WrittenRule } from "../rules/rule.ts";
import { groupFor, type NamedGroups } from "./libraries.ts";
import { parseRule, type RuleSet } from "./rule-set.ts";

export const callersOf = (called: readonly Script[], { rules, scripts }: RuleSet): WrittenRule[] =>
  rules.filter((rule) => scriptsUsed(parseRule(rule), scripts).some((script) => called.includes(script)));

/** A plan's own rules can also call the scripts of the groups that it applies. */
export const scriptsInReach = (plan: WrittenPlan, libraries: readonly NamedGroups[]): Script[] => [
  ...(plan.scripts ?? []).map((script) => Script.parse(script)),
  ...(plan.libraries ?? []).flatMap((use) => groupFor(libraries, use)?.scripts ?? []),
];

/** The rules that call a function which is among the scripts before a change, and not after it. */
export const strandedRules = (
  { rules = [] }: WrittenPlan,
  before: Script[],
  after: Script[],
): WrittenRule[] =>
  rules.filter((rule) =>
    needsOf(parseRule(rule)).functions.some(
      (name) => findFunction(before, name) && !findFunction(after, name),
    ),
  );

/** A script with an id takes the place of that script. Any other is new, and never takes another's place. */
export function withScript(scripts: readonly Script[], script: Script): Script[] {
  const old = script.id === undefined ? undefined : scripts.find((other) => scriptId(other) === script.id);
  const others = scripts.filter((other) => other !== old);
  const clash = script.functions.find(({ name }) => findFunction(others, name));
  if (clash)
    throw new UserError(`Another script has a function called ${quote(clash.name)}. Choose another name.`);
  const ownName = scriptId({ functions: script.functions });
  const id = old
    ? scriptId(old)
    : freeName(ownName, (candidate) => others.some((other) => scriptId(other) === candidate));
  return replacing(scripts, (other) => other === old, { ...script, id: id === ownName ? undefined : id });
}
