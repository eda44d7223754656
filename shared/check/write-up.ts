import type { FinalFinding } from "../findings/finalize.ts";
import { NO_PAST, type Past, pastOf } from "../history/past.ts";
import type { Run, RunSummary } from "../history/run.ts";
import { AdaptiveSettings } from "../layers/adaptive/settings.ts";
import { plannedExemptions, reviewWith, withPlanned } from "../plan/decisions.ts";
import { type Plan, weighingOf } from "../plan/plan.ts";
import { needsOf } from "../rules/needs.ts";
import type { BoundRule } from "../rules/run.ts";
import type { Review } from "../scoring/review.ts";
import type { Checked, RunOptions } from "./check.ts";

// How a check starts and ends, whether its table is here or on Spark.

interface PastAndPlan extends Past {
  /** History's own decisions. `review` has the plan's too. */
  kept: Review;
}

export const adaptiveSettings = ({ adaptive }: Plan) =>
  typeof adaptive === "object" ? adaptive : AdaptiveSettings.parse({});

/** As many earlier runs as the adaptive layer and the rules look at. */
export async function pastFor(
  plan: Plan,
  rules: readonly BoundRule[],
  { history, dataset, date, replaying }: Pick<RunOptions, "history" | "dataset" | "date" | "replaying">,
): Promise<PastAndPlan> {
  const { lookback, learning } = adaptiveSettings(plan);
  const minRuns = Math.max(2 * lookback, learning, ...rules.map(({ rule }) => needsOf(rule).runs));
  const past = history ? await pastOf(history, dataset, date, minRuns, replaying?.checkedAt) : NO_PAST;
  return { ...past, kept: past.review, review: reviewWith(past.review, plan.decisions) };
}

/** What a check has measured and found. */
interface Results extends Pick<Run, "metrics" | "memories"> {
  summary: Omit<RunSummary, "checkedAt" | "file" | "rows" | "cells" | "weighing" | "findings">;
  detail: Omit<Run["detail"], "adaptive" | "untranslated" | "exemptions" | "illustrations">;
  finalized: readonly FinalFinding[];
}

/** The run as history keeps it, and the decisions that it is scored under. */
export function writeUp(
  { summary, detail, finalized, metrics, memories }: Results,
  plan: Plan,
  { runs, kept }: PastAndPlan,
  now: Date,
): Pick<Checked, "run" | "review"> {
  const { source, columns } = detail;
  const { lookback, learning } = adaptiveSettings(plan);
  const findings = finalized.map(({ finding }) => finding);
  const run: Run = {
    summary: {
      ...summary,
      checkedAt: now.toISOString(),
      file: source.name,
      rows: source.rows,
      cells: source.rows * columns.length,
      weighing: weighingOf(plan, columns),
      findings: withPlanned(findings, summary, kept, plan.decisions),
    },
    detail: {
      ...detail,
      adaptive:
        plan.adaptive === false
          ? undefined
          : { runs: Math.min(runs.length, Math.max(lookback, learning)), learning },
      untranslated: plan.untranslated,
      exemptions: plannedExemptions(kept, plan.decisions),
      illustrations: finalized.map(({ illustration }) => illustration),
    },
    metrics,
    memories,
  };
  return { run, review: kept };
}
