import { UserError } from "../basics/errors.ts";
import { replacing } from "../basics/lists.ts";
import { freeName } from "../basics/names.ts";
import { quote } from "../basics/wording.ts";
import { findFunction, type Script, scriptId } from "../expression/scripts.ts";
import { scriptsUsed } from "../rules/needs.ts";
import type { WrittenRule } from "../rules/rule.ts";
import { parseRule, type RuleSet } from "./rule-set.ts";

export const callersOf = (called: readonly Script[], { rules, scripts }: RuleSet): WrittenRule[] =>
  rules.filter((rule) => scriptsUsed(parseRule(rule), scripts).some((script) => called.includes(script)));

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
