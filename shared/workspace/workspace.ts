import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { History } from "../history/history.ts";
import { type HistoryStore, WORKSPACE } from "../history/store.ts";
import { type Plan, parsePlan, type WrittenPlan } from "../plan/plan.ts";
import { TagWeight } from "../scoring/tags.ts";
import { groupFor, keptInStep, StoredLibrary } from "./libraries.ts";
import { Records } from "./records.ts";
import { ReferenceFiles } from "./references.ts";

export const Tag = z.object({
  name: z.string().min(1),
  colour: z.string(),
  weight: TagWeight,
  /** If given, the tag counts only in these collections. */
  collections: z.array(z.string()).optional(),
});
export type Tag = z.infer<typeof Tag>;

export const Collection = z.object({ name: z.string().min(1), tags: z.array(z.string()) });
export type Collection = z.infer<typeof Collection>;

/** Files of different names that the user has said are not one delivery. */
const Apart = z.object({ name: z.string(), series: z.array(z.string()) });

const StoredPlan = z.object({
  name: z.literal("plan"),
  plan: z.record(z.string(), z.unknown()),
  /** When what it checks last changed. Only a run without `inputs` needs it. */
  changedAt: z.string().optional(),
});

/**
 * All that the workbench keeps: the history, each dataset's plan and reference files, and what they share.
 * Screens read it. Only commands write to it, each through a transaction of its own.
 */
export class Workspace {
  readonly history: History;
  readonly tags: Records<Tag>;
  readonly collections: Records<Collection>;
  readonly libraries: Records<StoredLibrary>;
  readonly apart: Records<z.infer<typeof Apart>>;

  constructor(store: HistoryStore) {
    this.history = new History(store);
    this.tags = new Records(this.history, WORKSPACE, "tag", Tag);
    this.collections = new Records(this.history, WORKSPACE, "collection", Collection);
    this.libraries = new Records(this.history, WORKSPACE, "library", StoredLibrary);
    this.apart = new Records(this.history, WORKSPACE, "apart", Apart);
  }

  references(dataset: string): ReferenceFiles {
    return new ReferenceFiles(this.history, dataset);
  }

  /** A dataset's plan as the user left it, without defaults. */
  async writtenPlan(dataset: string): Promise<WrittenPlan> {
    return (await this.storedPlan(dataset))?.plan ?? {};
  }

  storedPlan(dataset: string) {
    return this.#plans(dataset).get("plan");
  }

  async hasDamagedPlan(dataset: string): Promise<boolean> {
    return (await this.#plans(dataset).has("plan")) && !(await this.storedPlan(dataset));
  }

  /** Throws a UserError, and keeps nothing, if the plan has a mistake. */
  async setPlan(dataset: string, plan: WrittenPlan, changedAt?: string): Promise<void> {
    parsePlan(plan);
    await this.#plans(dataset).put({ name: "plan", plan, changedAt });
  }

  /** The plan to run: the given or the kept one, with the workspace's tags and the collection's filled in. */
  async plan(dataset: string, written?: WrittenPlan): Promise<Plan> {
    const plan = parsePlan(written ?? (await this.writtenPlan(dataset)));
    const collection =
      plan.collection === undefined ? undefined : await this.collections.get(plan.collection);
    const counts = ({ collections }: Tag) => collections?.includes(plan.collection ?? "") ?? true;
    const weights = (await this.tags.all()).map((tag) => [tag.name, counts(tag) ? tag.weight : 0]);
    const libraries = plan.libraries ? await this.libraries.all() : [];
    return {
      ...plan,
      libraries: plan.libraries?.map((use) => keptInStep(use, groupFor(libraries, use))),
      collectionTags: collection?.tags ?? plan.collectionTags,
      tagWeights: { ...plan.tagWeights, ...Object.fromEntries(weights) },
    };
  }

  /** Each dataset's uses of library groups. */
  async groupUses(): Promise<{ dataset: string; file: string; group: string }[]> {
    const uses = [];
    for (const dataset of await this.history.datasets()) {
      for (const { file, group } of (await this.writtenPlan(dataset)).libraries ?? [])
        uses.push({ dataset, file, group });
    }
    return uses;
  }

  /** A command for a dataset that another window has deleted must not bring a part of it back. */
  async requireDataset(dataset: string): Promise<void> {
    if ((await this.history.runKeys(dataset)).length === 0)
      throw new UserError(`${quote(dataset)} has been deleted or renamed, so nothing was changed.`);
  }

  #plans(dataset: string) {
    return new Records(this.history, dataset, "plan", StoredPlan);
  }
}
