import { idOf } from "../basics/id.ts";
import { canonicalJson } from "../basics/json.ts";
import { freeName } from "../basics/names.ts";
import { quoteAll } from "../basics/wording.ts";
import { Script } from "../expression/scripts.ts";
import { parseOrExplain } from "../plan/mistakes.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { listReferences, type ReferenceTable, referencesFrom } from "../rules/references.ts";
import { type Rule, Rules, type WrittenRule } from "../rules/rule.ts";
import type { ReferenceFiles } from "./references.ts";

/** Whose rules they are: a dataset's own, or those of a group in a library. */
export type Owner = { dataset: string } | GroupName;

export interface GroupName {
  library: string;
  group: string;
}

/** Rules with the scripts and reference tables that they can use. Plans and groups both have these. */
export interface RuleSet {
  rules: WrittenRule[];
  scripts: Script[];
  references: ReferenceTable[];
  /** Where the reference files are kept. */
  files: ReferenceFiles;
}

export const ruleSetOf = (
  { rules = [], scripts = [], references }: Pick<WrittenPlan, "rules" | "scripts" | "references">,
  files: ReferenceFiles,
): RuleSet => ({
  rules,
  scripts: scripts.map((script) => Script.parse(script)),
  references: listReferences(references),
  files,
});

/** A rule set as a plan or a group holds it. */
export const writtenForm = ({ rules, scripts, references }: RuleSet) => ({
  rules: rules.length > 0 ? rules : undefined,
  scripts: scripts.length > 0 ? scripts : undefined,
  references: referencesFrom(references),
});

export const parseRule = (rule: WrittenRule): Rule => parseOrExplain(Rules, [rule], "The rule")[0];

/** What a rule demands, whatever it is called. */
export const demandOf = (rule: WrittenRule): string =>
  canonicalJson({ ...parseRule(rule), name: undefined, id: undefined });

/** The rule under a name and an id that none of the others has. */
export function asNewRule(rule: WrittenRule, others: readonly WrittenRule[]): WrittenRule {
  const name = freeName(rule.name.trim(), (candidate) =>
    others.some((other) => other.name.trim() === candidate),
  );
  const id = freeName(rule.id ?? name, (candidate) => others.some((other) => idOf(other) === candidate));
  return withId({ ...rule, name }, id);
}

export const withId = (rule: WrittenRule, id: string): WrittenRule => ({
  ...rule,
  id: id === rule.name.trim() ? undefined : id,
});

export const namesOf = (things: readonly { name: string }[]): string =>
  quoteAll(things.map(({ name }) => name));

export const willBeInError = (rules: readonly { name: string }[]): string =>
  `${namesOf(rules)} will be in error, and fail every run, until mended.`;
