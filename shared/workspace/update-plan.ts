import { canonicalJson } from "../basics/json.ts";
import { keepLatest } from "../history/kept.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { listReferences } from "../rules/references.ts";
import { inputsOf } from "./inputs.ts";
import type { Workspace } from "./workspace.ts";

/** Changes a dataset's plan, and drops the reference files and kept files that it no longer asks for. Gives the new plan. */
export async function updatePlan(
  workspace: Workspace,
  dataset: string,
  now: Date,
  change: (plan: WrittenPlan) => WrittenPlan | Promise<WrittenPlan>,
): Promise<WrittenPlan> {
  const { plan: before = {}, changedAt } = (await workspace.storedPlan(dataset)) ?? {};
  const inputs = await inputsOf(workspace, dataset);
  const plan = await change(before);
  const checksOtherwise = (await inputsOf(workspace, dataset, plan)) !== inputs;
  if (checksOtherwise || canonicalJson(plan) !== canonicalJson(before))
    await workspace.setPlan(dataset, plan, checksOtherwise ? now.toISOString() : changedAt);
  // A damaged plan reads as an empty one, and may still name its files.
  if (await workspace.hasDamagedPlan(dataset)) return plan;
  await workspace.references(dataset).keepOnly(listReferences(plan.references));
  if (!plan.keepLatest) await keepLatest(workspace.history, dataset, undefined, false);
  return plan;
}
