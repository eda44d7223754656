import { UserError } from "../../shared/basics/errors.ts";
import { quote } from "../../shared/basics/wording.ts";
import type { HostServices } from "../../shared/check/services.ts";
import { forEverySheet } from "../../shared/delivery/contents.ts";
import { knownDeliveries } from "../../shared/history/deliveries.ts";
import { WORKSPACE } from "../../shared/history/store.ts";
import type { Plan } from "../../shared/plan/plan.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { listReferences, referencesFrom } from "../../shared/rules/references.ts";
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

/** The same for the tables of a delivery. Undefined if none of them has one. */
export async function keptPlans(workspace: Workspace, delivery: string) {
  const kept = new Map<string, KeptPlan>();
  for (const run of (await knownDeliveries(workspace.history)).get(delivery) ?? []) {
    const own = await keptPlan(workspace, run.dataset);
    if (own) kept.set(run.dataset, own);
  }
  if (kept.size === 0) return undefined;

  // Each dataset has its own reference files, so a plan names them in a folder for its table.
  const datasets = [...kept.keys()];
  const ofLibraries = filesOf(workspace, WORKSPACE);
  const services: KeptPlan["services"] = {
    fileNamed: (path) =>
      (kept.get(datasets[Number(/^table:(\d+)\//.exec(path)?.[1])])?.services.fileNamed ?? ofLibraries)(path),
    allowMissingColumns: true,
  };
  async function planOf(_: string, dataset = ""): Promise<Plan> {
    const plan = kept.get(dataset)?.plan ?? parsePlan({});
    const references = listReferences(plan.references).map((reference) => ({
      ...reference,
      file: `table:${datasets.indexOf(dataset)}/${reference.file}`,
    }));
    return { ...forEverySheet(plan), references: referencesFrom(references) };
  }
  return { planOf, services };
}
