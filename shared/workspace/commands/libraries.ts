import { UserError } from "../../basics/errors.ts";
import { idOf } from "../../basics/id.ts";
import { canonicalJson } from "../../basics/json.ts";
import { replacing, uniqueItems } from "../../basics/lists.ts";
import { count, quote, quoteAll } from "../../basics/wording.ts";
import { WORKSPACE } from "../../history/store.ts";
import { chosenRules, placeholdersUsed, RuleGroup } from "../../rules/library.ts";
import { listReferences } from "../../rules/references.ts";
import type { Rule } from "../../rules/rule.ts";
import { libraryNameOf, type NamedGroups } from "../libraries.ts";
import type { WrittenUse } from "../merge.ts";
import { demandOf, type GroupName, namesOf, willBeInError } from "../rule-set.ts";
import { scriptsInReach, strandedRules } from "../scripts.ts";
import { updatePlan } from "../update-plan.ts";
import type { Workspace } from "../workspace.ts";
import type { Done, Edit } from "./edit.ts";

export async function requireGroup(workspace: Workspace, { library, group }: GroupName): Promise<RuleGroup> {
  const found = (await workspace.libraries.get(library))?.groups.find(({ name }) => name === group);
  if (!found)
    throw new UserError(
      `The library ${quote(library)} has no group ${quote(group)} any more, so nothing was changed.`,
    );
  return found;
}

export async function editGroup(
  edit: Edit,
  name: GroupName,
  change: (group: RuleGroup) => RuleGroup | Promise<RuleGroup>,
): Promise<void> {
  const changed = await change(await requireGroup(edit.workspace, name));
  await editLibrary(edit, name.library, (groups) =>
    replacing(groups, (group) => group.name === name.group, changed),
  );
}

/** Changes a library, or with no groups deletes it, and keeps the datasets that apply it in step. */
async function editLibrary(
  edit: Edit,
  name: string,
  change: (groups: RuleGroup[]) => RuleGroup[] | undefined,
): Promise<void> {
  const { workspace, now } = edit;
  const before = (await workspace.libraries.get(name))?.groups;
  const after = change(before ?? []);
  if (canonicalJson(after) === canonicalJson(before)) return;

  const losses: string[] = [];
  const libraries = await workspace.libraries.all();
  const edited = replacing<NamedGroups>(libraries, (other) => other.name === name, {
    name,
    groups: after ?? [],
  });
  for (const dataset of uniqueItems((await workspace.groupUses()).map((use) => use.dataset))) {
    const own = await workspace.writtenPlan(dataset);
    const stranded = strandedRules(own, scriptsInReach(own, libraries), scriptsInReach(own, edited));
    if (stranded.length > 0) losses.push(`In ${quote(dataset)}, ${willBeInError(stranded)}`);
    await updatePlan(workspace, dataset, now, (plan) => ({
      ...plan,
      libraries: plan.libraries?.map((use) => {
        const [old, group] = [before, after].map((groups) =>
          groups?.find((candidate) => candidate.name === use.group),
        );
        if (libraryNameOf(use.file) !== name || !old) return use;
        if (!group)
          throw new UserError(
            `The group ${quote(use.group)} is applied to ${quote(dataset)}. Remove it there first, under Rules.`,
          );
        const lost = chosenRules(old, use).filter(
          (rule) => !group.rules.some((other) => idOf(other) === idOf(rule)),
        );
        if (lost.length > 0) losses.push(`${quote(dataset)} will no longer be checked for ${namesOf(lost)}.`);
        return withExceptions(use, old, group);
      }),
    }));
  }
  if (losses.length > 0)
    edit.confirm({
      question: `Change the library ${quote(name)}?`,
      consequences: uniqueItems(losses),
      action: "Change it",
    });

  if (after) await workspace.libraries.put({ name, groups: after, changedAt: now.toISOString() });
  else await workspace.libraries.remove(name);
  const groups = (await workspace.libraries.all()).flatMap((library) => library.groups);
  await workspace
    .references(WORKSPACE)
    .keepOnly(groups.flatMap(({ references }) => listReferences(references)));
}

/** A use that lists the rules it leaves out, so that rules which the group gains apply too. */
function withExceptions(use: WrittenUse, before: RuleGroup, after: RuleGroup): WrittenUse {
  const chosen = chosenRules(before, use);
  const unticked = before.rules.filter((rule) => !chosen.includes(rule)).map(idOf);
  const except = after.rules.map(idOf).filter((id) => unticked.includes(id));
  return { ...use, rules: undefined, except: except.length > 0 ? except : undefined };
}

export async function addLibrary(edit: Edit, { name }: { name: string }): Promise<Done> {
  if (await edit.workspace.libraries.get(name))
    throw new UserError(`Another library is called ${quote(name)}.`);
  await editLibrary(edit, name, () => []);
  return { title: `Added the library ${quote(name)}` };
}

/** A file with the name of a library is its new edition. Rules with the same name are the same rules. */
export async function importLibrary(
  edit: Edit,
  { name, groups }: { name: string; groups: RuleGroup[] },
): Promise<Done> {
  const old = await edit.workspace.libraries.get(name);
  const edition = groups.map((group) => {
    const known = old?.groups.find((other) => other.name === group.name)?.rules ?? [];
    const isFree = (id: string) => !group.rules.some((rule) => idOf(rule) === id);
    const formerId = (rule: Rule) =>
      known.find((other) => other.name === rule.name && other.id && isFree(other.id))?.id;
    return { ...group, rules: group.rules.map((rule) => ({ ...rule, id: rule.id ?? formerId(rule) })) };
  });
  const demands = (some: readonly RuleGroup[]) => some.flatMap(({ rules }) => rules.map(demandOf));
  const replaced =
    old?.groups.flatMap(({ rules }) => rules).filter((rule) => !demands(edition).includes(demandOf(rule))) ??
    [];
  if (replaced.length > 0)
    edit.confirm({
      question: `Replace the library ${quote(name)}?`,
      consequences: [`The file changes or lacks ${namesOf(replaced)}.`],
      action: "Replace",
    });
  await editLibrary(edit, name, () => edition);
  return { title: `${old ? "Replaced" : "Imported"} the library ${quote(name)}` };
}

export async function deleteLibrary(edit: Edit, { name }: { name: string }): Promise<Done> {
  askIfRulesGo(
    edit,
    `Delete the library ${quote(name)}?`,
    (await edit.workspace.libraries.get(name))?.groups ?? [],
  );
  await editLibrary(edit, name, () => undefined);
  return { title: `Deleted the library ${quote(name)}` };
}

interface Outline {
  library: string;
  outline: Pick<RuleGroup, "name" | "description" | "placeholders">;
  /** The name of the group that it is for. Left out, a new one. */
  replaces?: string;
}

export async function saveGroup(edit: Edit, { library, outline, replaces }: Outline): Promise<Done> {
  const stored = await edit.workspace.libraries.get(library);
  if (!stored) throw new UserError(`The library ${quote(library)} has been deleted, so nothing was changed.`);
  const old = stored.groups.find(({ name }) => name === replaces);
  const group = RuleGroup.parse({ ...old, description: undefined, ...outline });
  if (stored.groups.some((other) => other !== old && other.name === group.name))
    throw new UserError(`Another group is called ${quote(group.name)}.`);

  const gone = (rule: Rule) =>
    (old ? placeholdersUsed(rule, old) : []).filter((name) => !Object.hasOwn(group.placeholders, name));
  const consequences = group.rules.flatMap((rule) =>
    gone(rule).length > 0
      ? `${quote(rule.name)} uses ${quoteAll(gone(rule))}, and will be in error wherever no column has that name.`
      : [],
  );
  if (consequences.length > 0)
    edit.confirm({ question: "Remove a placeholder that rules use?", consequences, action: "Remove" });
  await editLibrary(edit, library, (groups) => replacing(groups, ({ name }) => name === replaces, group));
  return { title: `Saved the group ${quote(group.name)}` };
}

export async function deleteGroup(edit: Edit, name: GroupName): Promise<Done> {
  askIfRulesGo(edit, `Delete the group ${quote(name.group)}?`, [await requireGroup(edit.workspace, name)]);
  await editLibrary(edit, name.library, (groups) => groups.filter((group) => group.name !== name.group));
  return { title: `Deleted the group ${quote(name.group)}` };
}

function askIfRulesGo({ confirm }: Edit, question: string, groups: readonly RuleGroup[]): void {
  const rules = groups.flatMap((group) => group.rules);
  if (rules.length > 0)
    confirm({
      question,
      consequences: [`It goes with ${count(rules.length, "rule")}: ${namesOf(rules)}.`],
      action: "Delete",
    });
}
