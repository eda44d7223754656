import { compareTexts } from "../basics/lists.ts";
import { type Plan, type WrittenPlan, weighingOf } from "../plan/plan.ts";
import { judge } from "../scoring/judge.ts";
import { RAISING_WEIGHTS, weightsOf } from "../scoring/tags.ts";
import type { Tag, Workspace } from "./workspace.ts";

export const TAG_COLOUR = "#5b8cc0";

export interface TagUse {
  dataset: string;
  /** Whether the dataset carries it, itself or through its collection. */
  isOnDataset: boolean;
  columns: string[];
  /** How much higher the latest score is than it would be without the tag. */
  effect: number;
}

export interface TagListing extends Tag {
  uses: TagUse[];
}

/** Every tag that has settings or is in use. A tag needs no settings to exist. */
export async function tagsOf(workspace: Workspace): Promise<TagListing[]> {
  const tags = new Map(
    (await workspace.tags.all()).map((tag): [string, TagListing] => [tag.name, { ...tag, uses: [] }]),
  );
  for (const dataset of await workspace.history.datasets()) {
    const [run, review] = [await workspace.history.latest(dataset), await workspace.history.review(dataset)];
    if (!run) continue;
    const plan = await workspace.plan(dataset);
    const weighing = weighingOf(plan, []);
    const scoreWith = (carried: string[]) => judge(run, review, { ...weighing, tags: carried }).score;
    for (const name of tagsIn(plan)) {
      const tag = tags.get(name) ?? {
        name,
        colour: TAG_COLOUR,
        weight: weightsOf([name], weighing)[0],
        uses: [],
      };
      tag.uses.push({
        dataset,
        isOnDataset: weighing.tags.includes(name),
        columns: weighing.columnTags.filter(([, own]) => own.includes(name)).map(([column]) => column),
        effect: scoreWith(weighing.tags) - scoreWith(weighing.tags.filter((other) => other !== name)),
      });
      tags.set(name, tag);
    }
  }
  return [...tags.values()].sort((a, b) => compareTexts(a.name.toLowerCase(), b.name.toLowerCase()));
}

const tagsIn = ({ tags = [], collectionTags = [], columns = {} }: Plan) =>
  new Set([...tags, ...collectionTags, ...Object.values(columns).flatMap((column) => column.tags ?? [])]);

/** Takes a tag off everything that carries it, and forgets its settings. */
export async function removeTag(workspace: Workspace, name: string): Promise<void> {
  const without = (tags?: string[]) => tags?.filter((tag) => tag !== name);
  for (const dataset of await workspace.history.datasets()) {
    const plan = await workspace.writtenPlan(dataset);
    if (!tagsIn(await workspace.plan(dataset)).has(name)) continue;
    const columns: WrittenPlan["columns"] =
      plan.columns &&
      Object.fromEntries(
        Object.entries(plan.columns).map(([column, own]) => [column, { ...own, tags: without(own.tags) }]),
      );
    await workspace.setPlan(dataset, {
      ...plan,
      columns,
      tags: without(plan.tags),
      collectionTags: without(plan.collectionTags),
    });
  }
  for (const collection of await workspace.collections.all()) {
    await workspace.collections.put({ ...collection, tags: without(collection.tags) ?? [] });
  }
  await workspace.tags.remove(name);
}

/** What a weight does to the importance of findings. */
export function bandOf(weight: number): string {
  const levels = RAISING_WEIGHTS.filter((threshold) => weight >= threshold).length;
  return weight < 0
    ? "One level lower"
    : ["Importance unchanged", "One level higher", "Two levels higher"][levels];
}
