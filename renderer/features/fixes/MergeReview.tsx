import { useState } from "react";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import type { MergeStep } from "../../../shared/fixes/decisions.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { excessOf, storingOfMerge } from "../../../shared/workspace/step-drafts.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { Banner, Empty } from "../../ui/messages.tsx";
import { confirm } from "../../ui/questions.tsx";
import { onSubmitKey } from "../../ui/submit-key.ts";
import { useRun } from "../run/current.ts";
import { before, useFixer } from "./fixing.ts";
import { GroupReview } from "./GroupReview.tsx";
import { MatchSettings, NearestMiss } from "./MatchSettings.tsx";
import { type MergeDraft, mergeDraftOf, takeBackDecision } from "./merge-draft.ts";
import { rowsInAndOut } from "./Totals.tsx";

export function MergeReview({ fixing, draft }: { fixing: Fixing; draft: MergeDraft }) {
  const { step, earlier, replaces } = draft;
  const { set } = mergeDraftOf(fixing.dataset);
  const [place, setPlace] = useState(0);
  // The review stays until the list has the new step, which must not become its own input meanwhile.
  const [storingAt, setStoringAt] = useState<number>();
  const storing = storingOfMerge(fixing.dataset, fixing.steps, step, replaces);
  const at = storingAt ?? (storing.type === "replaceStep" ? storing.at : fixing.steps.length);
  const input = before(fixing, at);
  const hasColumns = step.columns.length > 0;
  const { value: review, error, isStale } = useFixer("review", hasColumns ? input : undefined, step, place);
  const { report } = useRun();
  const excess = review && excessOf(report, review);
  const decisions = (step.same?.length ?? 0) + (step.different?.length ?? 0);
  const decide = (next: MergeStep) => set({ ...draft, step: next, earlier: [...earlier, step] });
  const takeBack = () => takeBackDecision(fixing.dataset);
  const close = () => set(undefined);
  async function cancel() {
    const question = `Discard ${count(earlier.length, "decision")}?`;
    const consequences = ["Decisions are kept only when you merge."];
    if (earlier.length === 0 || (await confirm({ question, consequences, action: "Discard" }))) close();
  }
  async function store() {
    setStoringAt(at);
    if (await perform(storing)) close();
    else setStoringAt(undefined);
  }

  const canStore = review !== undefined && !isStale && storingAt === undefined;
  // A large group puts a hundred buttons between the review and its end.
  const press = onSubmitKey(() => canStore && store());

  return (
    <section
      className="pane merge-review"
      aria-label="Duplicates"
      aria-busy={isStale}
      onKeyDownCapture={press}
    >
      <MatchSettings
        fixing={input}
        step={step}
        onChange={(next) => {
          set({ ...draft, step: next });
          setPlace(0);
        }}
      />
      {error && <Banner text={error} />}
      {review?.group ? (
        <GroupReview
          review={review}
          group={review.group}
          step={step}
          isBusy={isStale}
          onDecide={decide}
          onKeep={(keep) => set({ ...draft, step: { ...step, keep } })}
          onTakeBack={earlier.length > 0 ? takeBack : undefined}
          onMove={setPlace}
        />
      ) : isStale ? (
        <p className="empty muted">Finding duplicates…</p>
      ) : (
        <Empty
          title="No rows to merge"
          text="Choose other columns, match rows that look alike, or lower the cut."
        >
          {earlier.length > 0 && <Button onPress={takeBack}>Take back the last decision</Button>}
        </Empty>
      )}
      {review && step.match === "fuzzy" && <NearestMiss fixing={input} step={step} />}
      {excess && <p className="merge-excess">{excess}</p>}
      <div className="bottom-bar merge-bar">
        {review && (
          <p role="status">
            <strong>{rowsInAndOut(review.rows)}</strong>{" "}
            <span className="muted">
              · {count(review.groups, "group")}
              {review.doubtful > 0 && `, ${formatNumber(review.doubtful)} of them doubtful`}
            </span>
          </p>
        )}
        {decisions > 0 && (
          <Button look="link" onPress={() => decide({ ...step, same: undefined, different: undefined })}>
            Forget all decisions
          </Button>
        )}
        <div className="row push">
          <Button look="quiet" onPress={cancel}>
            Cancel
          </Button>
          <Button look="primary" isDisabled={!canStore} onPress={store}>
            Merge all groups
          </Button>
        </div>
      </div>
    </section>
  );
}
