import { idOf } from "../basics/id.ts";
import { canonicalJson } from "../basics/json.ts";
import { replacing, uniqueItems } from "../basics/lists.ts";
import { count, list, quote } from "../basics/wording.ts";
import { scriptId } from "../expression/scripts.ts";
import { History } from "../history/history.ts";
import { type Entry, partsAt, WORKSPACE } from "../history/store.ts";
import { Transaction } from "../history/transaction.ts";
import { LAYERS, type LayerKey } from "../layers/index.ts";
import { RuleGroup } from "../rules/library.ts";
import type { WrittenRule } from "../rules/rule.ts";
import { findColumn } from "../table/lookup.ts";
import { withCopies, withNeeds } from "./copy-rules.ts";
import type { StoredLibrary } from "./libraries.ts";
import { withColumnsOf, withJudgementsOf, withRulesOf } from "./merge.ts";
import { underPresentNames } from "./present-names.ts";
import { demandOf, type RuleSet, ruleSetOf, writtenForm } from "./rule-set.ts";
import { updatePlan } from "./update-plan.ts";
import { Workspace } from "./workspace.ts";

/**
 * Adds what a backup holds and the workspace lacks, down to single rules and settings. Nothing is replaced.
 * Gives a sentence on each thing that both have and that differs, and on what changes a present dataset's scores.
 */
export async function restore(workspace: Workspace, saved: readonly Entry[], now: Date): Promise<string[]> {
  const { store } = workspace.history;
  // A History of its own, since a record that the workspace's notes as damaged gets replaced.
  const { entries, notes } = await underPresentNames(
    saved,
    (await workspaceOf(saved)).history,
    new History(store),
  );
  const backup = await workspaceOf(entries);

  const merged = new Set<string>();
  for (const dataset of await backup.history.datasets()) {
    notes.push(...(await noteOnDecisions(workspace, backup, dataset)));
    if (!(await workspace.storedPlan(dataset)) || !(await backup.storedPlan(dataset))) continue;
    merged.add(dataset);
    notes.push(...(await restorePlan(workspace, backup, dataset, now)));
  }
  for (const entry of entries) {
    const isMerged = entry.shelf === "settings" && merged.has(entry.dataset);
    const isDamaged = workspace.history.damaged.has(`${entry.dataset}/${entry.key}`);
    if (!isMerged && (isDamaged || !(await partsAt(store, entry)))) await store.write([entry]);
  }
  for (const library of await backup.libraries.all())
    notes.push(...(await restoreLibrary(workspace, backup, library, now)));
  for (const { name, tags } of await backup.collections.all()) {
    const present = (await workspace.collections.get(name))?.tags ?? [];
    if (tags.some((tag) => !present.includes(tag)))
      await workspace.collections.put({ name, tags: uniqueItems([...present, ...tags]) });
  }
  for (const tag of await backup.tags.all()) {
    if (differs(tag, await workspace.tags.get(tag.name)))
      notes.push(`The tag ${quote(tag.name)} keeps its present settings.`);
  }
  return notes;
}

async function workspaceOf(entries: readonly Entry[]): Promise<Workspace> {
  const store = new Transaction();
  await store.write(entries);
  return new Workspace(store);
}

const differs = (a: unknown, b: unknown) => canonicalJson(a) !== canonicalJson(b);

/** A rule that both have stays as it is in the workspace, where it may have been edited since. */
function compareRules(present: readonly WrittenRule[] = [], saved: readonly WrittenRule[] = []) {
  const twinOf = (rule: WrittenRule) => present.find((other) => idOf(other) === idOf(rule));
  return {
    missing: saved.filter((rule) => !twinOf(rule)),
    differing: saved
      .filter((rule) => demandOf(twinOf(rule) ?? rule) !== demandOf(rule))
      .map(({ name }) => `the rule ${quote(name)}`),
  };
}

/** What the missing rules need, and what the workspace has nothing of that name for. */
function withoutOlderVersions(saved: RuleSet, present: RuleSet): RuleSet {
  const needs = saved.rules.map((rule) => withNeeds(rule, saved));
  return {
    ...saved,
    scripts: saved.scripts.filter(
      (script) =>
        needs.some(({ scripts }) => scripts.includes(script)) ||
        !present.scripts.some((other) => scriptId(other) === scriptId(script)),
    ),
    references: saved.references.filter(
      (table) =>
        needs.some(({ references }) => references.includes(table)) ||
        !findColumn(present.references, table.name),
    ),
  };
}

const noteOn = (owner: string, differing: readonly string[]) =>
  differing.length > 0 ? [`${quote(owner)} keeps its present version of ${list(differing)}.`] : [];

/** A decision that is missing beside its dataset's runs may have been taken back, and it changes their scores. */
async function noteOnDecisions(workspace: Workspace, backup: Workspace, dataset: string): Promise<string[]> {
  const { store } = workspace.history;
  if ((await store.keys(dataset, "runs")).length === 0) return [];
  const present = new Set(await store.keys(dataset, "decisions"));
  const gained = (await backup.history.store.keys(dataset, "decisions")).filter((key) => !present.has(key));
  return gained.length > 0
    ? [
        `${quote(dataset)} gains ${count(gained.length, "decision")} on findings. Any that you took back since the backup holds again.`,
      ]
    : [];
}

async function restorePlan(
  workspace: Workspace,
  backup: Workspace,
  dataset: string,
  now: Date,
): Promise<string[]> {
  const [present, saved] = [await workspace.writtenPlan(dataset), await backup.writtenPlan(dataset)];
  const [files, savedFiles] = [workspace.references(dataset), backup.references(dataset)];
  const { missing, differing } = compareRules(present.rules, saved.rules);
  const added = withoutOlderVersions(
    ruleSetOf({ ...saved, rules: missing }, savedFiles),
    ruleSetOf(present, files),
  );

  const plan = await updatePlan(workspace, dataset, now, async () => ({
    ...saved,
    ...(await withRulesOf(present, files, { ...saved, ...writtenForm(added) }, savedFiles)),
    read: (saved.read || present.read) && { ...saved.read, ...present.read },
    columns: withColumnsOf(saved, present),
    ...withJudgementsOf(present, saved),
    tagWeights: (saved.tagWeights || present.tagWeights) && { ...saved.tagWeights, ...present.tagWeights },
  }));
  const settings = (
    ["passMark", "collection", "key", ...(Object.keys(LAYERS) as LayerKey[])] as const
  ).filter((key) => saved[key] !== undefined && differs(saved[key], plan[key]));
  const steps = present.fixes?.length ? (plan.fixes?.length ?? 0) - present.fixes.length : 0;
  return [
    ...noteOn(dataset, [...differing, ...settings.map((key) => `the setting ${quote(key)}`)]),
    ...(steps > 0 ? [`${quote(dataset)} gains ${count(steps, "step")} under Fixes, switched off.`] : []),
  ];
}

async function restoreLibrary(
  workspace: Workspace,
  backup: Workspace,
  saved: StoredLibrary,
  now: Date,
): Promise<string[]> {
  const before = (await workspace.libraries.get(saved.name))?.groups ?? [];
  const differing: string[] = [];
  let groups = before;
  for (const group of saved.groups) {
    const present = groups.find(({ name }) => name === group.name) ?? group;
    const rules = compareRules(present.rules, group.rules);
    differing.push(...rules.differing);
    const target = ruleSetOf(present, workspace.references(WORKSPACE));
    const added = withoutOlderVersions(
      ruleSetOf({ ...group, rules: rules.missing }, backup.references(WORKSPACE)),
      target,
    );
    const placeholders = { ...(added.rules.length > 0 && group.placeholders), ...present.placeholders };
    const whole = RuleGroup.parse({
      ...present,
      ...writtenForm(await withCopies(target, added)),
      placeholders,
    });
    groups = replacing(groups, ({ name }) => name === group.name, whole);
  }
  if (differs(groups, before))
    await workspace.libraries.put({ name: saved.name, groups, changedAt: now.toISOString() });
  return noteOn(saved.name, differing);
}
