import { type Report, reportOf } from "../check/report.ts";
import type { Run, RunSummary } from "../history/run.ts";
import { type WrittenPlan, weighingOf } from "../plan/plan.ts";
import { isOutOfDate } from "./inputs.ts";
import type { Workspace } from "./workspace.ts";

export interface OpenRun {
  summary: RunSummary;
  report: Report;
  /** The dataset's plan as the user left it. */
  plan: WrittenPlan;
  /** The run was checked with other settings, rules or reference files than the dataset has now. */
  isOutOfDate: boolean;
}

/** A kept run, or the dataset's latest if that one is gone or damaged. */
export async function storedRun(
  workspace: Workspace,
  dataset: string,
  key?: string,
): Promise<OpenRun | undefined> {
  const { history } = workspace;
  const keys = await history.runKeys(dataset);
  const asked = key !== undefined && keys.includes(key) ? [key] : [];
  for (const candidate of [...asked, ...keys.toReversed()]) {
    const [run] = await history.runs(dataset, [candidate], ["summary", "detail"]);
    if (run) return openRun(workspace, run);
  }
  return undefined;
}

export async function openRun(workspace: Workspace, run: Pick<Run, "summary" | "detail">): Promise<OpenRun> {
  const { history } = workspace;
  const { dataset, key } = run.summary;
  const plan = await workspace.writtenPlan(dataset);
  const report = reportOf(run, await history.review(dataset), {
    weighing: weighingOf(await workspace.plan(dataset, plan), run.detail.columns),
    previous: await history.latest(dataset, key),
  });
  return { summary: run.summary, report, plan, isOutOfDate: await isOutOfDate(workspace, run.summary) };
}
