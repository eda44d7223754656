import { compareTexts } from "../basics/lists.ts";
import { type Plan, weighingOf } from "../plan/plan.ts";
import { chosenRules } from "../rules/library.ts";
import type { Rule } from "../rules/rule.ts";
import { scoreRun } from "../scoring/score.ts";
import { RAISING_WEIGHTS, weightsOf } from "../scoring/tags.ts";
import { groupFor, type StoredLibrary } from "./libraries.ts";
import type { Tag, Workspace } from "./workspace.ts";

export const TAG_COLOUR = "#5b8cc0";

export interface TagUse {
  dataset: string;
  /** Whether the dataset carries it, itself or through its collection. */
  isOnDataset: boolean;
  columns: string[];
  rules: string[];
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
  const libraries = await workspace.libraries.all();
  for (const dataset of await workspace.history.datasets()) {
    const [run, review] = [await workspace.history.latest(dataset), await workspace.history.review(dataset)];
    if (!run) continue;
    const plan = await workspace.plan(dataset);
    const weighing = weighingOf(plan, []);
    const rules = rulesIn(plan, libraries);
    const scoreWithout = (name: string) =>
      scoreRun(run, review, { ...weighing, tagWeights: [[name, 0], ...weighing.tagWeights] }).score;
    for (const name of tagsIn(plan, rules)) {
      const tag = tags.get(name) ?? {
        name,
        colour: TAG_COLOUR,
        weight: weightsOf([name], weighing)[0],
        uses: [],
      };
      tag.uses.push({
        dataset,
        isOnDataset: weighing.tags.includes(name),
        columns: weighing.columnTags
          .filter(([, columnTags]) => columnTags.includes(name))
          .map(([column]) => column),
        rules: rules.filter((rule) => rule.tags.includes(name)).map((rule) => rule.name),
        effect: scoreRun(run, review, weighing).score - scoreWithout(name),
      });
      tags.set(name, tag);
    }
  }
  return [...tags.values()].sort((a, b) => compareTexts(a.name.toLowerCase(), b.name.toLowerCase()));
}

const rulesIn = ({ rules = [], libraries: uses = [] }: Plan, libraries: readonly StoredLibrary[]): Rule[] => [
  ...rules,
  ...uses.flatMap((use) => {
    const group = groupFor(libraries, use);
    return group ? chosenRules(group, use) : [];
  }),
];

function tagsIn(plan: Plan, rules = plan.rules ?? []): Set<string> {
  const { tags = [], collectionTags = [], columns = {} } = plan;
  const carried = [...Object.values(columns), ...rules].flatMap((carrier) => carrier.tags ?? []);
  return new Set([...tags, ...collectionTags, ...carried]);
}

/** What a weight does to the importance of findings. */
export function bandOf(weight: number): string {
  const levels = RAISING_WEIGHTS.filter((threshold) => weight >= threshold).length;
  return weight < 0
    ? "One level lower"
    : ["Importance unchanged", "One level higher", "Two levels higher"][levels];
}
