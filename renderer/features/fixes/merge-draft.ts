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
  replaces?: { at: number; was: WrittenStep };
}

export const mergeDraftOf = (dataset: string) => slot<MergeDraft>({ dataset }, "work", "merge");

/** Opens the review of a merge. Where there is such a step already, or a review with decisions, it goes on with that. */
export function openMerge({ dataset, steps }: Fixing, step: MergeStep, at = placeOfMerge(steps, step)): void {
  const [draft, was] = [mergeDraftOf(dataset), steps.at(at)];
  if (!draft.get()?.earlier.length)
    draft.set(
      was?.type === "merge" ? { step: was, earlier: [], replaces: { at, was } } : { step, earlier: [] },
    );
  go({ tab: "fixes" });
}
