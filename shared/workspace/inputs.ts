import { hashOf } from "../basics/hash.ts";
import { canonicalJson } from "../basics/json.ts";
import type { RunSummary } from "../history/run.ts";
import { WORKSPACE } from "../history/store.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { chosenRules } from "../rules/library.ts";
import { listReferences } from "../rules/references.ts";
import { groupFor, libraryNameOf } from "./libraries.ts";
import type { Workspace } from "./workspace.ts";

/** No fingerprint of inputs equals this, so a run that has it is out of date until it is checked again. */
export const OUTDATED = "outdated";

/**
 * A fingerprint of everything that a dataset's files are checked with: its settings and rules, the library rules
 * that it applies, and the contents of the reference files. What only weighs findings is left out, since a score
 * follows that without a new check. So are the fixes, which a check ignores.
 */
export async function inputsOf(
  workspace: Workspace,
  dataset: string,
  written?: WrittenPlan,
): Promise<string> {
  const plan = await workspace.plan(dataset, written);
  const {
    tags,
    collection,
    collectionTags,
    tagWeights,
    passMark,
    fixes,
    keepLatest,
    columns = {},
    libraries: uses = [],
    ...checked
  } = plan;
  const libraries = uses.length > 0 ? await workspace.libraries.all() : [];
  const applied = uses.map((use) => {
    const group = groupFor(libraries, use);
    return (
      group && { ...group, description: undefined, rules: chosenRules(group, use), map: use.map, as: use.as }
    );
  });
  const digests = [];
  for (const { file } of [plan, ...applied].flatMap((owner) => listReferences(owner?.references)))
    digests.push(
      (await workspace.references(dataset).digestOf(file)) ??
        (await workspace.references(WORKSPACE).digestOf(file)),
    );
  const types = Object.entries(columns).flatMap(([name, { type, role }]) => [
    ...(type ? [name, type] : []),
    ...(role ? [name, { role }] : []),
  ]);
  const { rules = [], scripts = [] } = checked;
  return hashOf([canonicalJson([{ ...checked, rules, scripts }, types, applied, digests])]);
}

/** Whether checking a run's file again could give another result, because what it is checked with has changed. */
export async function isOutOfDate(
  workspace: Workspace,
  { dataset, inputs, checkedAt }: RunSummary,
): Promise<boolean> {
  if (inputs !== undefined) return inputs !== (await inputsOf(workspace, dataset));
  // Runs of the command line and of version 0.1.0 have no fingerprint.
  const stored = await workspace.storedPlan(dataset);
  const used = (await workspace.plan(dataset)).libraries?.map(({ file }) => libraryNameOf(file)) ?? [];
  const libraries = (await workspace.libraries.all()).filter(({ name }) => used.includes(name));
  return [stored, ...libraries].some((record) => (record?.changedAt ?? "") > checkedAt);
}
