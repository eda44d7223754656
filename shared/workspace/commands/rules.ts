import { UserError } from "../../basics/errors.ts";
import { idOf } from "../../basics/id.ts";
import { canonicalJson } from "../../basics/json.ts";
import { replacing } from "../../basics/lists.ts";
import { count, plural, quote } from "../../basics/wording.ts";
import type { Script } from "../../expression/scripts.ts";
import { WORKSPACE } from "../../history/store.ts";
import type { WrittenPlan } from "../../plan/plan.ts";
import { labelsOf } from "../../plan/rules.ts";
import { RuleGroup } from "../../rules/library.ts";
import type { WrittenRule } from "../../rules/rule.ts";
import { withCopies, withNeeds } from "../copy-rules.ts";
import { schemaIn } from "../drafts.ts";
import { libraryNameOf, placeholdersToAdd, type TypedName } from "../libraries.ts";
import {
  asNewRule,
  type GroupName,
  namesOf,
  type Owner,
  parseRule,
  type RuleSet,
  ruleSetOf,
  withId,
  writtenForm,
} from "../rule-set.ts";
import { callersOf, withScript } from "../scripts.ts";
import type { Workspace } from "../workspace.ts";
import { type Done, type Edit, editPlan } from "./edit.ts";
import { editGroup, requireGroup } from "./libraries.ts";

async function readRules(workspace: Workspace, owner: Owner): Promise<RuleSet> {
  return "dataset" in owner
    ? ruleSetOf(await workspace.writtenPlan(owner.dataset), workspace.references(owner.dataset))
    : ruleSetOf(await requireGroup(workspace, owner), workspace.references(WORKSPACE));
}

export async function editRules(
  edit: Edit,
  owner: Owner,
  change: (set: RuleSet) => RuleSet | Promise<RuleSet>,
): Promise<Pick<Done, "dataset">> {
  const changed = async () => writtenForm(await change(await readRules(edit.workspace, owner)));
  if ("dataset" in owner)
    await editPlan(edit, owner.dataset, async (plan) => ({ ...plan, ...(await changed()) }));
  else await editGroup(edit, owner, async (group) => RuleGroup.parse({ ...group, ...(await changed()) }));
  return "dataset" in owner ? owner : {};
}

interface Saving {
  owner: Owner;
  rule: WrittenRule;
  /** The id of the rule that it takes the place of. */
  replaces?: string;
  /** A script that comes with it. One with an id takes the place of that script. */
  script?: Script;
}

export async function saveRule(edit: Edit, { owner, rule, replaces, script }: Saving): Promise<Done> {
  const place = await editRules(edit, owner, (set) => {
    const old = set.rules.find((other) => idOf(other) === replaces);
    const others = set.rules.filter((other) => other !== old);
    if (others.some(({ name }) => name.trim() === rule.name.trim()))
      throw new UserError(`Another rule is called ${quote(rule.name)}. Choose another name.`);

    const scripts = script ? withScript(set.scripts, script) : set.scripts;
    const rewritten = set.scripts.filter(
      (before) => !scripts.some((after) => canonicalJson(after) === canonicalJson(before)),
    );
    const sharing = callersOf(rewritten, { ...set, rules: others });
    if (sharing.length > 0) {
      const consequence = `${namesOf(sharing)} ${plural(sharing.length, "calls", "call")} it too, and will be checked with the new code.`;
      edit.confirm({
        question: "Change the script for other rules too?",
        consequences: [consequence],
        action: "Change it",
      });
    }
    const saved = old ? withId(rule, idOf(old)) : asNewRule({ ...rule, id: undefined }, others);
    return { ...set, scripts, rules: replacing(set.rules, (other) => other === old, saved) };
  });
  return { ...place, title: `Saved the rule ${quote(rule.name)}` };
}

/** Adds rules, such as suggested ones. One whose name is taken gets a number, and one that is there already is left out. */
export async function addRules(
  edit: Edit,
  { owner, rules }: { owner: Owner; rules: WrittenRule[] },
): Promise<Done> {
  const place = await editRules(edit, owner, (set) =>
    withCopies(set, { ...set, rules, scripts: [], references: [] }),
  );
  return { ...place, title: `Added ${count(rules.length, "rule")}` };
}

export async function deleteRule(edit: Edit, { owner, id }: { owner: Owner; id: string }): Promise<Done> {
  const rule = requireRule(await readRules(edit.workspace, owner), id);
  const place = await editRules(edit, owner, (set) => ({
    ...set,
    rules: set.rules.filter((other) => idOf(other) !== id),
  }));
  await withdrawExemptions(edit, owner, rule);
  return { ...place, title: `Deleted the rule ${quote(rule.name)}` };
}

/** An exemption goes with its rule, or it would cover the next rule of that name. */
async function withdrawExemptions(
  { workspace, confirm }: Edit,
  owner: Owner,
  rule: WrittenRule,
): Promise<void> {
  const { history } = workspace;
  for (const dataset of "dataset" in owner ? [owner.dataset] : await history.datasets()) {
    const ids =
      "dataset" in owner ? [idOf(rule)] : appliedIds(await workspace.writtenPlan(dataset), owner, idOf(rule));
    const decisions = (await history.decisions(dataset)).filter((decision) =>
      ids.includes(decision.ruleId ?? decision.rule ?? ""),
    );
    const exemptions = decisions.filter(({ always }) => always);
    if (exemptions.length === 0) continue;
    confirm({
      question: `Delete the rule ${quote(rule.name)}?`,
      consequences: [
        `It is always accepted in ${quote(dataset)}. That ends, so it counts again in the runs that broke it.`,
      ],
      action: "Delete",
    });
    const going = decisions.filter(({ run, finding }) =>
      exemptions.some((exemption) => exemption.run === run && exemption.finding === finding),
    );
    await history.removeDecisions(
      dataset,
      going.map(({ id }) => id),
    );
  }
}

/** The ids that a group's rule has in a plan, one for each time that the group is applied. */
function appliedIds({ libraries = [] }: WrittenPlan, { library, group }: GroupName, id: string): string[] {
  const labels = labelsOf(libraries);
  return libraries.flatMap((use, at) =>
    libraryNameOf(use.file) === library && use.group === group ? `${labels[at]}: ${id}` : [],
  );
}

interface Copying {
  from: Owner;
  id: string;
  to: Owner;
  /** The columns or placeholders that the rule can name where it is now. A group gains those that it lacks. */
  columns: readonly TypedName[];
}

/** The copy brings its scripts and reference files along. */
export async function copyRule(edit: Edit, { from, id, to, columns }: Copying): Promise<Done> {
  const source = await readRules(edit.workspace, from);
  const rule = requireRule(source, id);
  const filePrefix = "library" in to && "dataset" in from ? `${to.library} ` : "";
  const copied = withNeeds({ ...rule, id: undefined }, source);
  const place = await editRules(edit, to, (set) => withCopies(set, copied, { repeats: true, filePrefix }));
  if ("library" in to) {
    await editGroup(edit, to, (group) => ({
      ...group,
      placeholders: {
        ...group.placeholders,
        ...schemaIn(placeholdersToAdd(parseRule(rule), columns, group)),
      },
    }));
  }
  return { ...place, title: `Copied ${quote(rule.name)}${"group" in to ? ` to ${quote(to.group)}` : ""}` };
}

function requireRule({ rules }: RuleSet, id: string): WrittenRule {
  const rule = rules.find((candidate) => idOf(candidate) === id);
  if (!rule) throw new UserError("That rule has been deleted, so nothing was changed.");
  return rule;
}
