import { UserError } from "../basics/errors.ts";
import { canonicalJson } from "../basics/json.ts";
import { quote } from "../basics/wording.ts";
import { WORKSPACE } from "../history/store.ts";
import { forPlan, type PlanDecision } from "../plan/decisions.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { ReadSettings } from "../read/settings.ts";
import { referencesUsed } from "../rules/needs.ts";
import type { ReferenceTable } from "../rules/references.ts";
import { listReferences, referencesFrom } from "../rules/references.ts";
import type { OpenDelivery } from "./deliveries.ts";
import { groupFor, jsonOf, libraryFile, libraryFileName, libraryNameOf } from "./libraries.ts";
import { fileNameOf } from "./references.ts";
import { parseRule } from "./rule-set.ts";
import { lastRun, runSummaries } from "./stored-runs.ts";
import type { Workspace } from "./workspace.ts";

/** The decisions that a dataset's plan came with, and those made since, oldest first. */
async function decisionsOf(workspace: Workspace, dataset: string): Promise<PlanDecision[] | undefined> {
  const { history } = workspace;
  const { inForce } = await history.review(dataset);
  const runs = inForce.length > 0 ? await runSummaries(history, dataset) : [];
  const { decisions: imported = [] } = await workspace.plan(dataset);
  const all = [...imported, ...inForce.map((decision) => forPlan(decision, runs))];
  const distinct = [...new Map(all.map((decision) => [canonicalJson(decision), decision])).values()];
  return distinct.length > 0 ? distinct : undefined;
}

/** A plan as another host can run it, with the libraries and reference files that must lie beside it. */
interface Portable {
  plan: object;
  files: File[];
}

/**
 * A dataset's plan as a file, with the weights and decisions that make the command line score as the window does. If it names
 * libraries or reference files, it comes in a ZIP archive with them.
 */
export async function exportPlan(workspace: Workspace, dataset: string): Promise<File> {
  return packed(dataset, await portablePlan(workspace, dataset));
}

/** The same for all the tables of a delivery. */
export async function exportDeliveryPlan(
  workspace: Workspace,
  { dataset, tables }: OpenDelivery,
): Promise<File> {
  const [plans, files] = [new Map<string, object>(), new Map<string, File>()];
  for (const { name, summary } of tables) {
    const portable = await portablePlan(
      workspace,
      summary.dataset,
      tables.map((table) => table.name),
    );
    plans.set(name, portable.plan);
    for (const file of portable.files) {
      if ((await (files.get(file.name) ?? file).text()) !== (await file.text()))
        throw new UserError(
          `Two tables have different reference files called ${quote(file.name)}. Replace one under Rules.`,
        );
      files.set(file.name, file);
    }
  }
  return packed(dataset, { plan: { tables: Object.fromEntries(plans) }, files: [...files.values()] });
}

/** The other datasets that a plan's rules read, each as a reference to its latest file. That file is the user's to bring. */
async function datasetsReadBy(
  { history }: Workspace,
  { rules = [] }: WrittenPlan,
): Promise<ReferenceTable[]> {
  const datasets = await history.datasets();
  const tables: ReferenceTable[] = [];
  for (const name of new Set(rules.flatMap((rule) => referencesUsed(parseRule(rule), datasets)))) {
    const run = await lastRun(history, name, ["summary", "plan"]);
    if (run)
      tables.push({ name, file: run.summary.file, read: ReadSettings.optional().parse(run.plan?.read) });
  }
  return tables;
}

/** `siblings` are the tables that will be checked with it, and so need no reference. */
async function portablePlan(
  workspace: Workspace,
  dataset: string,
  siblings: string[] = [],
): Promise<Portable> {
  const written = await workspace.writtenPlan(dataset);
  const storedLibraries = await workspace.libraries.all();
  const { collectionTags, tagWeights = {}, libraries } = await workspace.plan(dataset);
  const groups = (libraries ?? []).map((use) => groupFor(storedLibraries, use));
  const tables = listReferences(written.references).map((table) => ({
    ...table,
    file: fileNameOf(table.file),
  }));
  const others = (await datasetsReadBy(workspace, written)).filter(({ name }) => !siblings.includes(name));
  const plan = {
    ...written,
    references: referencesFrom([...others, ...tables]),
    libraries: libraries?.map((use) => ({ ...use, file: libraryFileName(libraryNameOf(use.file)) })),
    collectionTags,
    tagWeights: Object.keys(tagWeights).length > 0 ? tagWeights : undefined,
    decisions: await decisionsOf(workspace, dataset),
  };
  const needed = [
    ...tables,
    ...groups.flatMap((group) => listReferences(group?.references)),
    ...(plan.libraries ?? []),
  ].map(({ file }) => fileNameOf(file));
  if (needed.length === 0) return { plan, files: [] };

  const kept = [
    ...(await workspace.references(WORKSPACE).all()),
    ...(await workspace.references(dataset).all()),
    ...storedLibraries.map(libraryFile),
  ];
  const missing = needed.find((name) => !kept.some((file) => file.name === name));
  if (missing !== undefined)
    throw new UserError(
      `The plan needs ${quote(missing)}, which the workspace does not have. Add it under Rules.`,
    );
  return { plan, files: kept.filter(({ name }) => needed.includes(name)) };
}

async function packed(dataset: string, { plan, files }: Portable): Promise<File> {
  const stem = `${dataset.replace(/[\\/]/g, " ")}.plan`;
  const planFile = new File([jsonOf({ version: 1, dataset, ...plan })], `${stem}.json`, {
    type: "application/json",
  });
  if (files.length === 0) return planFile;
  const entries = await Promise.all(
    [planFile, ...files].map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]),
  );
  const { zipSync } = await import("fflate");
  return new File([zipSync(Object.fromEntries(entries))], `${stem}.zip`, { type: "application/zip" });
}
