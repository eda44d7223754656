import type { RunSummary } from "../../../shared/history/run.ts";
import type { OpenDelivery } from "../../../shared/workspace/deliveries.ts";
import { exportDeliveryPlan, exportPlan } from "../../../shared/workspace/plan-export.ts";
import { platform } from "../../platform/index.ts";
import { DOCUMENT_EXTENSIONS, saveFile } from "../../state/files.ts";
import { perform } from "../../state/perform.ts";
import { go } from "../../state/place.ts";
import { workspace } from "../../state/workspace.ts";
import { askExprSense } from "./ExprSenseDialog.tsx";

export const savePlan = async ({ dataset }: RunSummary): Promise<void> =>
  savePlanFile(await exportPlan(workspace, dataset));

export const saveDeliveryPlan = async (delivery: OpenDelivery): Promise<void> =>
  savePlanFile(await exportDeliveryPlan(workspace, delivery));

async function savePlanFile(file: File): Promise<void> {
  const isArchive = file.type === "application/zip";
  await saveFile(file, isArchive ? "Unpack it into one folder: the plan needs the files beside it." : "");
}

export async function loadPlan(run: RunSummary): Promise<void> {
  const file = await pickPlan();
  if (!file) return;
  const command = await (await importing()).planImport(file, run, askExprSense);
  if ((await perform(command)) && (command.isContract || command.plan.untranslated)) go({ tab: "rules" });
}

export async function loadDeliveryPlan(delivery: OpenDelivery): Promise<void> {
  const file = await pickPlan();
  if (file)
    await perform(
      await (await importing()).deliveryPlanImport(file, delivery, askExprSense, workspace.history),
    );
}

const pickPlan = async () => (await platform.pickFiles([...DOCUMENT_EXTENSIONS, "zip"])).at(0);

const importing = () => import("../../../shared/workbench/plan-import.ts");
