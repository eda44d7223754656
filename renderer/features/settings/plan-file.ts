import type { RunSummary } from "../../../shared/history/run.ts";
import { exportPlan } from "../../../shared/workspace/plan-export.ts";
import { platform } from "../../platform/index.ts";
import { DOCUMENT_EXTENSIONS, saveFile } from "../../state/files.ts";
import { perform } from "../../state/perform.ts";
import { go } from "../../state/place.ts";
import { workspace } from "../../state/workspace.ts";
import { askExprSense } from "./ExprSenseDialog.tsx";

export const savePlan = async ({ dataset }: RunSummary): Promise<void> =>
  savePlanFile(await exportPlan(workspace, dataset));

export async function savePlanFile(file: File): Promise<void> {
  const isArchive = file.type === "application/zip";
  await saveFile(file, isArchive ? "Unpack it into one folder: the plan needs the files beside it." : "");
}

export async function loadPlan({ dataset }: RunSummary): Promise<void> {
  const [file] = await platform.pickFiles([...DOCUMENT_EXTENSIONS, "zip"]);
  if (!file) return;
  const { importPlan } = await import("../../../shared/interop/import.ts");
  const { unpackPlan } = await import("../../../shared/workspace/plan-archive.ts");
  const { plan: input, ...archived } = await unpackPlan(file);
  const { format, plan: usual } = await importPlan(input, { dataFileName: dataset });
  // Every rule from a Griffin job is a completeness expr.
  const hasExprs = format === "Griffin job" && Boolean(usual.rules?.length);
  const exprSense = hasExprs ? await askExprSense(file.name) : undefined;
  if (hasExprs && !exprSense) return;
  const plan = exprSense ? (await importPlan(input, { exprSense })).plan : usual;
  const isContract = format !== "Assay plan";
  const isImported = await perform({
    type: "importPlan",
    dataset,
    file: file.name,
    plan,
    isContract,
    ...archived,
  });
  if (isImported && (isContract || plan.untranslated)) go({ tab: "rules" });
}
