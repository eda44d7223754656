import { citeIn } from "../findings/cite.ts";
import type { Evidence, Excerpt } from "../findings/evidence.ts";
import { excerptOf } from "../findings/excerpt.ts";
import { untilOf } from "../history/file-name.ts";
import { NO_PAST, pastOf } from "../history/past.ts";
import type { Plan } from "../plan/plan.ts";
import { rulesOf } from "../plan/rules.ts";
import { needsOf } from "../rules/needs.ts";
import { runRule } from "../rules/run.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import type { OpenTable } from "../store/table-store.ts";
import type { RunOptions } from "./check.ts";
import { comparedWithPrevious } from "./previous.ts";
import { contextOf, type HostServices } from "./services.ts";

const EXAMPLES = 10;

export interface Trial {
  outcome: RuleOutcome;
  /** What its finding would say after the headline. */
  explanation?: string;
  examples?: Excerpt;
  evidence?: Evidence;
}

/** Runs the first of a plan's rules on the whole file, and nothing else. */
export async function tryRule(
  opened: OpenTable,
  plan: Plan,
  { dataset, date, history, previous }: Omit<RunOptions, "now">,
  services: HostServices,
): Promise<Trial> {
  const { table, name } = opened;
  const [bound] = await rulesOf(plan, services.fileNamed);
  const { runs } = needsOf(bound.rule);
  const { comparison } =
    runs > 0 ? await comparedWithPrevious(opened, plan, { dataset, date, history, previous }, services) : {};
  const past = { ...(history ? await pastOf(history, dataset, date, runs) : NO_PAST), comparison };
  const context = { ...contextOf(services), table, date, until: untilOf(name, date), past };
  const { outcome, detection } = await runRule(bound, context);
  const explained = detection?.explain(detection.flags.rows, citeIn(table));
  return {
    outcome,
    evidence: explained?.evidence,
    explanation: explained?.example.replace(/^\. /, ""),
    examples: detection && excerptOf(table, detection.flags, 0, EXAMPLES),
  };
}
