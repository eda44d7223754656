import { canonicalJson } from "../../basics/json.ts";
import { count, list, quote, quoteAll } from "../../basics/wording.ts";
import { scriptId } from "../../expression/scripts.ts";
import { relationshipKey } from "../../history/membership.ts";
import { WORKSPACE } from "../../history/store.ts";
import type { LayerKey } from "../../layers/index.ts";
import { LAYERS } from "../../layers/index.ts";
import { forHistory, forPlan } from "../../plan/decisions.ts";
import type { WrittenPlan } from "../../plan/plan.ts";
import { parsePlan } from "../../plan/plan.ts";
import { rulesOf } from "../../plan/rules.ts";
import { listReferences } from "../../rules/references.ts";
import type { NamedGroups } from "../libraries.ts";
import { placeOfUse, stepIdentity, withContract } from "../merge.ts";
import { filesOf } from "../plan-files.ts";
import { fileNameOf } from "../references.ts";
import { demandOf } from "../rule-set.ts";
import { runSummaries } from "../stored-runs.ts";
import type { Workspace } from "../workspace.ts";
import type { Confirmation } from "./edit.ts";
import { type Done, type Edit, editPlan } from "./edit.ts";
import { importLibrary } from "./libraries.ts";

interface Part {
  dataset: string;
  plan: WrittenPlan;
}

interface Source {
  file: string;
  /** A contract adds to the dataset's plan. A plan of Assay's own takes its place. */
  isContract: boolean;
  /** What came with the plan in its archive. */
  libraries?: NamedGroups[];
  references?: File[];
}

export async function importPlan(
  edit: Edit,
  {
    dataset,
    file,
    plan: { dataset: _, ...imported },
    isContract,
    libraries = [],
    references = [],
  }: Source & Part,
): Promise<Done> {
  const { workspace } = edit;
  const copies = await keepArchived(edit, dataset, libraries, references);
  await editPlan(edit, dataset, async (before) => {
    const plan = isContract ? withContract(before, imported) : imported;
    // A plan that lacks its libraries could check no later file, so it is refused now.
    await rulesOf(await workspace.plan(dataset, plan), filesOf(workspace, dataset));
    const lost = lostBy(before, plan);
    const consequences = [...(lost.length > 0 ? [`${quote(dataset)} loses ${list(lost)}.`] : []), ...copies];
    if (consequences.length > 0)
      edit.confirm({ question: `Import ${quote(file)}?`, consequences, action: "Import" });
    return takeDecisions(workspace, dataset, plan);
  });
  const what = isContract ? `${count(imported.rules?.length ?? 0, "rule")} from ` : "";
  return { title: `Imported ${what}${quote(file)}`, dataset };
}

/** Each table takes its part. `absent` are the tables that the file names and the delivery lacks. */
export async function importDeliveryPlan(
  edit: Edit,
  { parts, absent, ...source }: Source & { parts: Part[]; absent: string[] },
): Promise<Done> {
  for (const part of parts) await importPlan(edit, { ...source, ...part });
  const incomplete = parts.filter(({ plan }) => plan.untranslated).map(({ dataset }) => dataset);
  return {
    title: `Imported ${quote(source.file)} for ${count(parts.length, "table")}`,
    notes: [
      ...(absent.length > 0
        ? [`It also describes ${quoteAll(absent)}, which this delivery does not have.`]
        : []),
      ...(incomplete.length > 0
        ? [`Some of its demands are not checked. The Rules tab of ${quoteAll(incomplete)} lists them.`]
        : []),
    ],
  };
}

/** Stores the files of a plan's archive, and says which of the workspace's own they replace. */
async function keepArchived(edit: Edit, dataset: string, libraries: NamedGroups[], references: File[]) {
  const replaced: string[] = [];
  const confirm = ({ consequences }: Confirmation) => void replaced.push(...consequences);
  for (const library of libraries) await importLibrary({ ...edit, confirm }, library);
  const groups = libraries.flatMap((library) => library.groups);
  const ofLibraries = groups
    .flatMap((group) => listReferences(group.references))
    .map(({ file }) => fileNameOf(file));
  for (const file of references) {
    for (const owner of ofLibraries.includes(file.name) ? [dataset, WORKSPACE] : [dataset]) {
      const copies = edit.workspace.references(owner);
      const before = await copies.digestOf(file.name);
      await copies.put(file);
      if (before !== undefined && before !== (await copies.digestOf(file.name)))
        replaced.push(`The copy of ${quote(file.name)} is replaced.`);
    }
  }
  return replaced;
}

function lostBy(before: WrittenPlan, after: WrittenPlan): string[] {
  const lacking = <Item>(items: (plan: WrittenPlan) => Item[] | undefined, keyOf: (item: Item) => string) =>
    (items(before) ?? []).filter((item) => !items(after)?.some((other) => keyOf(other) === keyOf(item)));
  const steps = lacking(({ fixes }) => fixes, stepIdentity).length;
  return [
    steps > 0 ? [count(steps, "fix step")] : [],
    before.key && !after.key ? ["its key"] : [],
    before.keepLatest && !after.keepLatest ? ["its kept files"] : [],
    lacking(({ relationships }) => relationships, relationshipKey).map(
      ({ to }) => `its relationship to ${quote(to.table)}`,
    ),
    lacking(({ notRelationships }) => notRelationships, relationshipKey).map(
      ({ to }) => `the dismissal of its relationship to ${quote(to.table)}`,
    ),
    lacking(({ columns = {} }) => Object.keys(columns), String).map(
      (name) => `its settings for ${quote(name)}`,
    ),
    lacking(({ read = {} }) => Object.keys(read), String).length > 0
      ? ["some of its choices under “Read as”"]
      : [],
    lacking(
      (plan) => Object.keys(LAYERS).filter((layer) => typeof plan[layer as LayerKey] === "object"),
      String,
    ).map((layer) => `its settings for ${LAYERS[layer as LayerKey].title}`),
    lacking(({ rules }) => rules, demandOf).map(({ name }) => `the rule ${quote(name)}`),
    lacking(
      ({ scripts }) => scripts,
      ({ code }) => code,
    ).map((script) => `the script ${quote(scriptId(script))}`),
    lacking(({ libraries }) => libraries, placeOfUse).map(({ group }) => `the library group ${quote(group)}`),
    lacking(
      ({ references }) => listReferences(references),
      ({ file }) => fileNameOf(file),
    ).map(({ file }) => `the reference file ${quote(file)}`),
  ].flat();
}

/** Moves an imported plan's decisions into history, where they can be withdrawn like any other. Gives the rest of it. */
async function takeDecisions(
  { history }: Workspace,
  dataset: string,
  plan: WrittenPlan,
): Promise<WrittenPlan> {
  const { decisions } = parsePlan(plan);
  if (!decisions) return plan;
  const runs = await runSummaries(history, dataset);
  const known = new Set(
    (await history.decisions(dataset)).map((decision) => canonicalJson(forPlan(decision, runs))),
  );
  const { kept, waiting } = forHistory(
    decisions.filter((decision) => !known.has(canonicalJson(decision))),
    runs,
  );
  await history.saveDecisions(dataset, kept);
  return { ...plan, decisions: waiting.length > 0 ? waiting : undefined };
}
