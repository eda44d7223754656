import { messageOf } from "../basics/errors.ts";
import { memoize } from "../basics/lists.ts";
import { Cancelled } from "../basics/progress.ts";
import type { Script, ScriptHost } from "../expression/scripts.ts";
import type { Detection } from "../findings/detection.ts";
import type { Context } from "../layers/layer.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import type { TypedColumn } from "../profile/typing.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import { typeOf } from "./catalogue/index.ts";
import { detectRule } from "./detect.ts";
import { type Evaluation, evaluateRule } from "./evaluate.ts";
import { spanOf } from "./params.ts";
import { type Rule, sentenceOf } from "./rule.ts";
import { type Alias, View } from "./view.ts";

/** A rule with all that its names stand for. */
export interface BoundRule {
  rule: Rule;
  aliases: readonly Alias[];
  scripts: readonly Script[];
}

export interface RuleContext extends Pick<Context, "table" | "engine" | "date" | "past">, ScriptHost {
  /** The plan's reference table of that name. */
  reference(name: string): Promise<Profile<TypedColumn>>;
}

export interface RuleResult {
  outcome: RuleOutcome;
  detection?: Omit<Detection, "seen">;
}

/** What the rules last gave on a table, so that changing one of them reruns no other. */
const lastResults = memoize((_: Profile) => ({ byInputs: new Map<string, RuleResult>() }));

export async function runRules(rules: readonly BoundRule[], context: RuleContext): Promise<RuleResult[]> {
  const last = lastResults(context.table);
  const reusable = new Map<string, RuleResult>();
  const results: RuleResult[] = [];
  for (const [at, bound] of rules.entries()) {
    await context.progress({ label: "Checking rules", done: at / rules.length });
    const inputs = JSON.stringify([bound, context.date]);
    const result = last.byInputs.get(inputs) ?? (await runRule(bound, context));
    if (!typeOf(bound.rule).looksElsewhere && result.outcome.status !== "error") reusable.set(inputs, result);
    results.push(result);
  }
  last.byInputs = reusable;
  return results;
}

/** A rule that cannot run is in error, and stops nothing else. */
export async function runRule(
  { rule, aliases, scripts }: BoundRule,
  context: RuleContext,
): Promise<RuleResult> {
  const { table, engine, progress, watchdog, past } = context;
  const surroundings = { engine, progress, watchdog, scripts, now: spanOf(context.date).last };
  const whole = new View(table, surroundings, aliases);
  const other = async (reference: string | undefined, filter?: string) => {
    if (reference === undefined) return whole.where(filter);
    return new View(await context.reference(reference), { ...surroundings, reference }).where(filter);
  };

  const names = rule.columns.map((name) => whole.find(name)?.name ?? name);
  const flagged = [...new Set(rule.columns.flatMap((name) => whole.find(name) ?? []))];
  let evaluation: Evaluation | undefined;
  let message: string | undefined;
  let beside: ColumnProfile[] = [];
  try {
    const view = await whole.where(rule.filter);
    evaluation = await evaluateRule(rule, view, { other, past });
    beside = view.neededColumns.filter((column) => !flagged.includes(column));
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    message = messageOf(error);
  }

  const { name, type, origin, severity, tags, importance = origin === "authored" ? "medium" : "low" } = rule;
  const { dimension, weight } = typeOf(rule);
  const { checked = 0, failed = 0, figure, scores } = evaluation ?? {};
  const outcome: RuleOutcome = {
    name,
    type,
    sentence: sentenceOf(rule, names),
    status: evaluation ? (evaluation.passes ? "passed" : "failed") : "error",
    ...{ message, checked, failed, origin, severity, dimension, tags, weight, importance, figure, scores },
  };
  return {
    outcome,
    detection: evaluation?.passes ? undefined : detectRule(outcome, { names, flagged, beside }, evaluation),
  };
}
