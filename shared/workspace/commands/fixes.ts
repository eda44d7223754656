import { UserError } from "../../basics/errors.ts";
import { canonicalJson } from "../../basics/json.ts";
import { count, formatNumber } from "../../basics/wording.ts";
import type { WrittenStep } from "../../fixes/step.ts";
import { type Done, type Edit, editPlan } from "./edit.ts";

/** Steps have no ids, so one is named by its place and by what the user saw there. */
interface PlacedStep {
  dataset: string;
  at: number;
  was: WrittenStep;
}

const nameOf = (at: number) => `step ${formatNumber(at + 1)}`;

function editSteps(
  edit: Edit,
  { dataset, at, was }: PlacedStep,
  change: (steps: WrittenStep[]) => WrittenStep[],
) {
  return editPlan(edit, dataset, (plan) => {
    const { fixes = [] } = plan;
    if (at >= fixes.length || canonicalJson(fixes[at]) !== canonicalJson(was))
      throw new UserError("That step has been changed or moved in the meantime, so nothing was changed.");
    return { ...plan, fixes: change(fixes) };
  });
}

export async function addSteps(
  edit: Edit,
  { dataset, steps }: { dataset: string; steps: WrittenStep[] },
): Promise<Done> {
  if (steps.length === 0) return { dataset };
  await editPlan(edit, dataset, (plan) => ({ ...plan, fixes: [...(plan.fixes ?? []), ...steps] }));
  return { title: `Added ${count(steps.length, "step")} to Fixes`, dataset };
}

export async function replaceStep(edit: Edit, command: PlacedStep & { step: WrittenStep }): Promise<Done> {
  const { dataset, at, was, step } = command;
  await editSteps(edit, command, (steps) => steps.with(at, step));
  const verb = Boolean(step.off) === Boolean(was.off) ? "Changed" : `Switched ${step.off ? "off" : "on"}`;
  return { title: `${verb} ${nameOf(at)}`, dataset };
}

export async function moveStep(edit: Edit, command: PlacedStep & { to: number }): Promise<Done> {
  const { dataset, at, was, to } = command;
  await editSteps(edit, command, (steps) => steps.toSpliced(at, 1).toSpliced(Math.max(0, to), 0, was));
  return { title: `Moved ${nameOf(at)} ${to < at ? "up" : "down"}`, dataset };
}

export async function deleteStep(edit: Edit, command: PlacedStep): Promise<Done> {
  await editSteps(edit, command, (steps) => steps.toSpliced(command.at, 1));
  return { title: `Deleted ${nameOf(command.at)}`, dataset: command.dataset };
}
