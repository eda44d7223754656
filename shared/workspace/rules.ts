import { messageOf } from "../basics/errors.ts";
import { countBy } from "../basics/lists.ts";
import { formatNumber } from "../basics/wording.ts";
import { rulesOf } from "../plan/rules.ts";
import { type Rule, sentenceOf } from "../rules/rule.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import { findColumn } from "../table/lookup.ts";
import type { OpenRun } from "./open-run.ts";
import { filesOf } from "./plan-files.ts";
import type { Workspace } from "./workspace.ts";

export interface RuleListing {
  rule: Rule;
  sentence: string;
  /** Whether it is the plan's own, and not a library's. */
  isOwn: boolean;
  /** Left out if the run was checked without this rule, or with another form of it. */
  outcome?: RuleOutcome;
}

/** A dataset's rules as they are today, with what a run made of them. The weightiest come first. */
export async function listRules(workspace: Workspace, { summary, report, plan: written }: OpenRun) {
  const plan = await workspace.plan(summary.dataset, written);
  const fileNamed = filesOf(workspace, summary.dataset);
  let fault: string | undefined;
  const bound = await rulesOf(plan, fileNamed).catch((error) => {
    fault = messageOf(error);
    return rulesOf({ ...plan, libraries: [] }, fileNamed);
  });
  const rules = bound.map(({ rule, aliases }, at): RuleListing => {
    const real = (name: string) =>
      findColumn(report.columns, findColumn(aliases, name)?.column ?? name)?.name ?? name;
    const sentence = sentenceOf(rule, rule.columns.map(real));
    const outcome = report.rules.find((result) => result.name === rule.name && result.sentence === sentence);
    return { rule, sentence, outcome, isOwn: at < (plan.rules?.length ?? 0) };
  });
  const weightOf = ({ outcome }: RuleListing) => outcome?.weight ?? Number.MAX_SAFE_INTEGER;

  return { rules: rules.sort((a, b) => weightOf(b) - weightOf(a)), fault };
}

/** A rule that fails without failing the run is shown as a warning. */
export const standingOf = ({ status, severity, origin }: RuleOutcome) =>
  status === "failed" && (severity === "warn" || origin === "inferred") ? "warned" : status;

const STANDING_WORDS = { failed: "failed", warned: "with a warning", error: "in error", passed: "passed" };

export const tallyOf = (rules: readonly Pick<RuleListing, "outcome">[]): string =>
  countBy(rules, ({ outcome }) => (outcome ? STANDING_WORDS[standingOf(outcome)] : "not checked"))
    .map(([standing, amount]) => `${formatNumber(amount)} ${standing}`)
    .join(" · ");
