import { UserError } from "../../basics/errors.ts";
import { quote, quoteAll } from "../../basics/wording.ts";
import { foldCase } from "../../parse/words.ts";
import { RuleGroup } from "../../rules/library.ts";
import { collectionsOf } from "../overview.ts";
import { TAG_COLOUR, tagsOf } from "../tagging.ts";
import { updatePlan } from "../update-plan.ts";
import { Collection, type Tag, type Workspace } from "../workspace.ts";
import type { Done, Edit } from "./edit.ts";

/** Adds a tag, or changes some of its settings. */
export async function saveTag(
  { workspace }: Edit,
  { name, change = {} }: { name: string; change?: Partial<Omit<Tag, "name">> },
): Promise<Done> {
  // A tag that came with an imported plan has a weight, though no settings of its own yet.
  const known = (await tagsOf(workspace)).find((tag) => tag.name === name);
  await workspace.tags.put({ name, colour: TAG_COLOUR, weight: 1, ...known, ...change });
  return { title: `${known ? "Changed" : "Added"} the tag ${quote(name)}` };
}

/** Takes a tag off everything that carries it, and forgets its settings. */
export async function deleteTag(
  { workspace, now, confirm }: Edit,
  { name }: { name: string },
): Promise<Done> {
  const uses = (await tagsOf(workspace)).find((tag) => tag.name === name)?.uses ?? [];
  if (uses.length > 0) {
    const consequence = `It is taken off ${quoteAll(uses.map(({ dataset }) => dataset))}, and the scores follow.`;
    confirm({ question: `Delete the tag ${quote(name)}?`, consequences: [consequence], action: "Delete" });
  }
  const others = (tags?: string[]) => tags?.filter((tag) => tag !== name);
  const untagged = <Carrier extends { tags?: string[] }>(carrier: Carrier) => ({
    ...carrier,
    tags: others(carrier.tags),
  });

  for (const dataset of await workspace.history.datasets()) {
    await updatePlan(workspace, dataset, now, (plan) => ({
      ...untagged(plan),
      columns:
        plan.columns &&
        Object.fromEntries(
          Object.entries(plan.columns).map(([column, settings]) => [column, untagged(settings)]),
        ),
      collectionTags: others(plan.collectionTags),
      tagWeights:
        plan.tagWeights &&
        Object.fromEntries(Object.entries(plan.tagWeights).filter(([tag]) => tag !== name)),
      rules: plan.rules?.map(untagged),
    }));
  }
  for (const library of await workspace.libraries.all()) {
    const groups = library.groups.map((group) =>
      RuleGroup.parse({ ...group, rules: group.rules.map(untagged) }),
    );
    await workspace.libraries.put({ ...library, groups });
  }
  for (const collection of await workspace.collections.all())
    await workspace.collections.put(Collection.parse(untagged(collection)));
  await workspace.tags.remove(name);
  return { title: `Deleted the tag ${quote(name)}` };
}

export async function tagCollection({ workspace }: Edit, { name, tags }: Collection): Promise<Done> {
  await workspace.collections.put({ name, tags });
  return { title: `Changed the tags of the collection ${quote(name)}` };
}

/** The name as an existing collection writes it, so that “sales” joins “Sales”. */
export async function collectionCalled(workspace: Workspace, name: string): Promise<string> {
  const names = (await collectionsOf(workspace)).flatMap((collection) => collection.name ?? []);
  return names.includes(name) ? name : (names.find((other) => foldCase(other) === foldCase(name)) ?? name);
}

/** Under the name of another, it joins that one and takes its tags. */
export async function renameCollection(
  { workspace, now, confirm }: Edit,
  { name, to: typed }: { name: string; to: string },
): Promise<Done> {
  const collections = await collectionsOf(workspace);
  const renamed = collections.find((collection) => collection.name === name);
  if (!renamed)
    throw new UserError(`There is no collection ${quote(name)} any more, so nothing was changed.`);
  const joined = collections.find(
    (other) => other !== renamed && foldCase(other.name ?? "") === foldCase(typed.trim()),
  );
  const to = joined?.name ?? typed.trim();
  if (to === name) return {};
  if (joined)
    confirm({
      question: `Join ${quote(name)} to ${quote(to)}?`,
      consequences: [`Their datasets are scored together, with the tags of ${quote(to)}.`],
      action: "Join",
    });
  for (const dataset of renamed.datasets)
    await updatePlan(workspace, dataset.name, now, (plan) => ({
      ...plan,
      collection: to,
      collectionTags: undefined,
    }));
  await workspace.collections.remove(name);
  if (!joined) await workspace.collections.put({ name: to, tags: renamed.tags });
  return { title: `Renamed the collection ${quote(name)} to ${quote(to)}` };
}
