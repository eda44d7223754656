import type { RunSummary } from "../../../shared/history/run.ts";
import { fromBlob } from "../../../shared/read/input.ts";
import { exportPlan } from "../../../shared/workspace/plan-files.ts";
import { platform } from "../../platform/index.ts";
import { DOCUMENT_EXTENSIONS, saveFile } from "../../state/files.ts";
import { perform } from "../../state/perform.ts";
import { go } from "../../state/place.ts";
import { workspace } from "../../state/workspace.ts";

export async function savePlan({ dataset }: RunSummary): Promise<void> {
  const file = await exportPlan(workspace, dataset);
  const isArchive = file.type === "application/zip";
  await saveFile(file, isArchive ? "Unpack it into one folder: the plan needs the files beside it." : "");
}

export async function loadPlan({ dataset }: RunSummary): Promise<void> {
  const [file] = await platform.pickFiles(DOCUMENT_EXTENSIONS);
  if (!file) return;
  const { importPlan } = await import("../../../shared/interop/import.ts");
  const { format, plan } = await importPlan(fromBlob(file.name, file), { dataFileName: dataset });
  const isContract = format !== "Assay plan";
  const isImported = await perform({ type: "importPlan", dataset, file: file.name, plan, isContract });
  if (isImported && (isContract || plan.untranslated)) go({ tab: "rules" });
}
