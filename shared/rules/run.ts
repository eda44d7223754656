import { messageOf } from "../basics/errors.ts";
import { chunks, groupBy } from "../basics/lists.ts";
import { Cancelled } from "../basics/progress.ts";
import type { Script, ScriptHost } from "../expression/scripts.ts";
import { MAX_SHARING, SharedScan } from "../expression/shared-scan.ts";
import type { Context } from "../layers/layer.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import { typeOf } from "./catalogue/index.ts";
import { detectRule, type RuleDetection } from "./detect.ts";
import { type Evaluation, evaluateRule, NOT_CHECKED } from "./evaluate.ts";
import { needsOf, referencesUsed } from "./needs.ts";
import { spanOf } from "./params.ts";
import { type ReferenceTable, referenceNames } from "./references.ts";
import { type Rule, sentenceOf } from "./rule.ts";
import { type Alias, View } from "./view.ts";

/** A rule with all that its names stand for. */
export interface BoundRule {
  rule: Rule;
  aliases: readonly Alias[];
  scripts: readonly Script[];
  references: readonly ReferenceTable[];
}

export interface RuleContext
  extends Pick<Context, "table" | "engine" | "date" | "until" | "past">,
    ScriptHost {
  /** The tables that a rule may name besides its reference files. */
  neighbourNames: readonly string[];
  openReference(name: string, references: readonly ReferenceTable[]): Promise<Profile>;
}

export interface RuleResult {
  outcome: RuleOutcome;
  detection?: RuleDetection;
}

/** Rules with expressions run side by side, so that they share their scans. Changing one rule reruns no other. */
export async function runRules(rules: readonly BoundRule[], context: RuleContext): Promise<RuleResult[]> {
  const last = context.table.cache.get(context.table, "rules", () => new Map<string, RuleResult>());
  const inputsOf = (bound: BoundRule) => JSON.stringify([bound, context.until]);
  const results = new Map(rules.map((bound) => [bound, last.get(inputsOf(bound))]));
  const due = groupBy(
    rules.filter((bound) => !results.get(bound)),
    ({ rule }) => needsOf(rule).hasExpressions || rule,
  );
  const batches = [...due.values()].flatMap((group) => chunks(group, MAX_SHARING));

  for (const [at, batch] of batches.entries()) {
    await context.progress({ label: "Checking rules", done: at / batches.length });
    const scan = new SharedScan(context.engine);
    await scan.together(
      batch.map((bound) => async () => results.set(bound, await runRule(bound, context, scan))),
    );
  }
  last.clear();
  for (const [bound, result] of results) {
    if (result && result.outcome.status !== "error" && dependsOnTableAlone(bound, context))
      last.set(inputsOf(bound), result);
  }
  return [...results.values()].filter((result) => result !== undefined);
}

const dependsOnTableAlone = ({ rule, references }: BoundRule, { neighbourNames }: RuleContext) =>
  needsOf(rule).runs === 0 && referencesUsed(rule, referenceNames(references, neighbourNames)).length === 0;

/** A rule that cannot run is in error, and stops nothing else. */
export async function runRule(
  { rule, aliases, scripts, references }: BoundRule,
  context: RuleContext,
  scan = new SharedScan(context.engine),
): Promise<RuleResult> {
  const { table, engine, progress, watchdog, past } = context;
  const surroundings = { engine, scan, progress, watchdog, scripts, now: spanOf(context.until).last };
  const whole = new View(table, surroundings, aliases);
  const other = async (name: string | undefined, filter?: string) => {
    if (name === undefined) return whole.where(filter);
    const reference = await context.openReference(name, references);
    return new View(reference, { ...surroundings, reference: name }).where(filter);
  };
  const names = rule.columns.map((name) => whole.find(name)?.name ?? name);
  const flagged = [...new Set(rule.columns.flatMap((name) => whole.columnsUnder(name)))];
  let evaluation: Evaluation | undefined;
  let message: string | undefined;
  let beside: ColumnProfile[] = [];
  try {
    if (rule.ifPresent && rule.columns.some((name) => whole.columnsUnder(name).length === 0))
      evaluation = NOT_CHECKED;
    else {
      const view = await whole.where(rule.filter);
      evaluation = await evaluateRule(rule, view, {
        other,
        past,
        references: referenceNames(references, context.neighbourNames),
      });
      beside = view.neededColumns.filter((column) => !flagged.includes(column));
    }
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    message = messageOf(error);
  }

  const outcome = outcomeOf(rule, names, evaluation, message);
  return {
    outcome,
    detection: evaluation?.passes ? undefined : detectRule(outcome, { names, flagged, beside }, evaluation),
  };
}

/** Without an evaluation the rule is in error, and the message says why. */
export function outcomeOf(
  rule: Rule,
  names: readonly string[],
  evaluation?: Evaluation,
  message?: string,
): RuleOutcome {
  const { name, type, origin, severity, tags, importance = origin === "authored" ? "medium" : "low" } = rule;
  const { dimension, weight } = typeOf(rule);
  const { checked = 0, failed = 0, figure, scores } = evaluation ?? {};
  return {
    id: rule.id,
    name,
    type,
    sentence: sentenceOf(rule, names),
    status: evaluation ? (evaluation.passes ? "passed" : "failed") : "error",
    ...{ message, checked, failed, origin, severity, dimension, tags, weight, importance, figure, scores },
  };
}
