import type { WrittenStep } from "../../../shared/fixes/step.ts";
import type { Fixer, Fixing, FixQuery } from "../../../shared/workbench/fixer.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { fileOf } from "../../state/dropped.ts";
import { runJob, tryOut } from "../../state/jobs.ts";
import { showFailure } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { type Answer, useComputed } from "../../state/queries.ts";
import { holdsRowsOf, inWorker } from "../../state/worker.ts";
import { useRun } from "../run/current.ts";

type Rest<Query extends FixQuery> =
  Parameters<Fixer[Query]> extends [Fixing, ...infer Others] ? Others : never;
export type Result<Query extends FixQuery> = Awaited<ReturnType<Fixer[Query]>>;

/** These may take long and are waited for, so they show their progress and can be cancelled. */
const JOB_TITLES: Partial<Record<FixQuery, string>> = {
  outcome: "Applying the fixes",
  show: "Applying the fixes",
  preview: "Trying the step",
  review: "Finding duplicates",
  similarValues: "Grouping values",
};

/** A run with its dataset's steps, if its file is open. */
export function fixingOf({ summary, plan }: OpenRun): Fixing | undefined {
  const { dataset, key, checkedAt } = summary;
  const dropped = holdsRowsOf(summary) && fileOf(summary);
  return dropped ? { dropped, dataset, key, checkedAt, steps: plan.fixes ?? [] } : undefined;
}

export const useFixing = (): Fixing | undefined => fixingOf(useRun());

/** What the steps do about each finding of the run on screen. */
export function useProgress(): Result<"progress"> | undefined {
  const fixing = useFixing();
  return useFixer("progress", fixing?.steps.length ? fixing : undefined).value;
}

/** As the step at a place finds the file. */
export const before = (fixing: Fixing, at: number): Fixing => ({
  ...fixing,
  steps: fixing.steps.slice(0, at),
});

export const askFixer = <Query extends FixQuery>(query: Query, fixing: Fixing, ...rest: Rest<Query>) =>
  inWorker((checker) => checker.fix(query, [fixing, ...rest])) as Promise<Result<Query>>;

/** Nothing is asked without a `fixing`. */
export function useFixer<Query extends FixQuery>(
  query: Query,
  fixing: Fixing | undefined,
  ...rest: Rest<Query>
): Answer<Result<Query> | undefined> {
  return useComputed(["fixer", query, fixing, rest], (abandoned) => {
    const title = JOB_TITLES[query];
    if (!fixing) return undefined;
    const ask = () => askFixer(query, fixing, ...rest);
    return title ? tryOut(title, abandoned, ask) : ask();
  });
}

let isAdding = false;

/** Steps come from the screen as it is, so until that shows them, a second click could only add them again. */
export async function addSteps(
  { dataset }: Fixing,
  given: WrittenStep[] | (() => Promise<WrittenStep[]>),
  onStored?: () => void,
): Promise<boolean> {
  if (isAdding) return false;
  isAdding = true;
  try {
    const steps = Array.isArray(given) ? given : await runJob("Making the steps", given);
    return await perform({ type: "addSteps", dataset, steps }, onStored);
  } catch (error) {
    showFailure(error);
    return false;
  } finally {
    isAdding = false;
  }
}
