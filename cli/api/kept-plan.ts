import { UserError } from "../../shared/basics/errors.ts";
import { quote } from "../../shared/basics/wording.ts";
import type { HostServices } from "../../shared/check/services.ts";
import type { Plan } from "../../shared/plan/plan.ts";
import { filesOf } from "../../shared/workspace/plan-files.ts";
import type { Workspace } from "../../shared/workspace/workspace.ts";

export interface KeptPlan {
  plan: Plan;
  /** What the window checks it with. */
  services: Pick<HostServices, "fileNamed" | "allowMissingColumns">;
}

/** The plan that a backup of the window has brought into a history, if it has one for the dataset. */
export async function keptPlan(workspace: Workspace, dataset: string): Promise<KeptPlan | undefined> {
  // Without its rules a run might pass, and nobody reads the warnings of a job that passes.
  if (await workspace.hasDamagedPlan(dataset))
    throw new UserError(
      `The history's plan for ${quote(dataset)} is damaged. Restore its backup again, or give --plan.`,
    );
  if (!(await workspace.storedPlan(dataset))) return undefined;
  return {
    plan: await workspace.plan(dataset),
    services: { fileNamed: filesOf(workspace, dataset), allowMissingColumns: true },
  };
}
