import type { MergeStep } from "../../../shared/fixes/decisions.ts";
import type { WrittenStep } from "../../../shared/fixes/step.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { placeOfMerge } from "../../../shared/workspace/step-drafts.ts";
import { slot } from "../../state/drafts.ts";
import { go } from "../../state/place.ts";

/** A merge under review. Nothing of it is stored until the user says to merge. */
export interface MergeDraft {
  step: MergeStep;
  /** The step as it was before each decision, for taking them back. */
  earlier: readonly MergeStep[];
  /** The stored step that it takes the place of. */
  replaces?: WrittenStep;
}

export const mergeDraftOf = (dataset: string) => slot<MergeDraft>({ dataset }, "work", "merge");

/** Opens the review of a merge. Where there is such a step already, or a review with decisions, it goes on with that. */
export function openMerge({ dataset, steps }: Fixing, step: MergeStep, at = placeOfMerge(steps, step)): void {
  const [draft, was] = [mergeDraftOf(dataset), steps.at(at)];
  if (!draft.get()?.earlier.length)
    draft.set(was?.type === "merge" ? { step: was, earlier: [], replaces: was } : { step, earlier: [] });
  go({ tab: "fixes" });
}

/** False if the dataset has no review with a decision to take back. */
export function takeBackDecision(dataset: string): boolean {
  const { get, set } = mergeDraftOf(dataset);
  const [draft, last] = [get(), get()?.earlier.at(-1)];
  if (!draft || !last) return false;
  set({
    ...draft,
    step: { ...draft.step, same: last.same, different: last.different },
    earlier: draft.earlier.slice(0, -1),
  });
  return true;
}
