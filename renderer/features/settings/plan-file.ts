import { count, quote } from "../../../shared/basics/wording.ts";
import type { RunSummary } from "../../../shared/history/run.ts";
import { rulesOf } from "../../../shared/plan/rules.ts";
import { fromBlob } from "../../../shared/read/input.ts";
import { exportPlan, filesOf, withContract } from "../../../shared/workspace/plan-files.ts";
import { platform } from "../../platform/index.ts";
import { DOCUMENT_EXTENSIONS, saveFile } from "../../state/files.ts";
import { go } from "../../state/place.ts";
import { changePlan } from "../../state/runs.ts";
import { workspace } from "../../state/workspace.ts";

export async function savePlan({ dataset }: RunSummary): Promise<void> {
  const file = await exportPlan(workspace, dataset);
  const isArchive = file.type === "application/zip";
  await saveFile(file, isArchive ? "Unpack it into one folder: the plan needs the files beside it." : "");
}

export async function loadPlan(run: RunSummary): Promise<void> {
  const [file] = await platform.pickFiles(DOCUMENT_EXTENSIONS);
  if (!file) return;
  const { importPlan } = await import("../../../shared/interop/import.ts");
  const { format, plan } = await importPlan(fromBlob(file.name, file), run.dataset);
  const { dataset: _, ...imported } = plan;
  // A plan that lacks its libraries could check no later file, so it is refused now.
  await rulesOf(await workspace.plan(run.dataset, imported), filesOf(workspace, run.dataset));

  const isContract = format !== "Assay plan";
  const title = isContract
    ? `Imported ${count(imported.rules?.length ?? 0, "rule")} from ${quote(file.name)} (${format})`
    : `Imported ${quote(file.name)}`;
  const isImported = await changePlan(title, run, (kept) =>
    isContract ? withContract(kept, imported) : imported,
  );
  if (isImported && (isContract || imported.untranslated)) go({ tab: "rules" });
}
