import type { Excerpt } from "../findings/evidence.ts";
import { excerptOf } from "../findings/excerpt.ts";
import { NO_PAST, pastOf } from "../history/past.ts";
import type { Plan } from "../plan/plan.ts";
import { rulesOf } from "../plan/rules.ts";
import { runRule } from "../rules/run.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import type { HostServices, Opened, RunOptions } from "./check.ts";
import { referencesOf } from "./references.ts";

const EXAMPLES = 10;

export interface Trial {
  outcome: RuleOutcome;
  /** What its finding would say after the headline. */
  explanation?: string;
  examples?: Excerpt;
}

/** Runs the first of a plan's rules on the whole file, and nothing else. */
export async function tryRule(
  { table }: Opened,
  plan: Plan,
  { dataset, date, history }: Omit<RunOptions, "now">,
  services: HostServices,
): Promise<Trial> {
  const [bound] = await rulesOf(plan, services.fileNamed);
  const past = history ? await pastOf(history, dataset, date, Number(bound.rule.window ?? 0)) : NO_PAST;
  const context = { ...services, table, date, past, reference: referencesOf(plan, services) };
  const { outcome, detection } = await runRule(bound, context);
  return {
    outcome,
    explanation: detection?.explain(detection.flags.rows).example.replace(/^\. /, ""),
    examples: detection && excerptOf(table, detection.flags, 0, EXAMPLES),
  };
}
