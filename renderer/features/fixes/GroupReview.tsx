import { Check, ChevronLeft, ChevronRight, Split, Undo2 } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import { type MergeStep, withDifferent, withRowOut, withSame } from "../../../shared/fixes/decisions.ts";
import type { MergeReview, ReviewedGroup } from "../../../shared/fixes/review.ts";
import { Button } from "../../ui/Button.tsx";
import { GroupTable } from "./GroupTable.tsx";

interface Props {
  review: MergeReview;
  group: ReviewedGroup;
  step: MergeStep;
  /** The next group is on its way, so a decision would be about one that the user has not seen. */
  isBusy: boolean;
  onDecide(step: MergeStep): void;
  onKeep(keep: MergeStep["keep"]): void;
  onTakeBack?(): void;
  onMove(place: number): void;
}

export function GroupReview({ review, group, step, isBusy, onDecide, onKeep, onTakeBack, onMove }: Props) {
  const { at, groups } = review;
  const { records, score, isDecided, isDoubtful } = group;
  const frame = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!document.activeElement?.closest(".match-settings")) frame.current?.focus();
  }, []);

  const unlessBusy = (action?: () => void) => () => {
    // The pressed button may be gone or disabled with the next group, and the keys would go with it.
    frame.current?.focus();
    if (!isBusy) action?.();
  };
  const same = unlessBusy(() => (isDecided ? onMove(at + 1) : onDecide(withSame(step, records))));
  const different = unlessBusy(() => onDecide(withDifferent(step, records)));
  const takeOut = (record: number) => unlessBusy(() => onDecide(withRowOut(step, records, record)))();
  const takeBack = unlessBusy(onTakeBack);
  const [previous, next] = [-1, 1].map((by) => unlessBusy(() => onMove(at + by)));

  function press(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    const key = event.key.toLowerCase();
    const action = { s: same, d: different, u: takeBack, p: previous, n: next }[key];
    // A key that is held down would decide on groups that nobody has seen.
    if (event.repeat && key !== "n" && key !== "p") return;
    if (action) action();
    else if (Number(key) >= 1 && Number(key) <= records.length) takeOut(Number(key) - 1);
    else return;
    event.preventDefault();
  }

  return (
    <section className="pane group-review" aria-label="Group" ref={frame} tabIndex={-1} onKeyDown={press}>
      <div className="row group-head">
        <h2>
          Group {formatNumber(at + 1)} of {formatNumber(groups)}
        </h2>
        <small>
          {count(records.length, "row")} · Match score {Math.floor(score)}
          {isDoubtful && <span className="warn"> · Doubtful</span>}
          {isDecided && score < 100 && " · You called these the same"}
        </small>
        <div className="row push">
          <Button icon={Check} onPress={same}>
            Same <kbd>S</kbd>
          </Button>
          <Button icon={Split} onPress={different}>
            Different <kbd>D</kbd>
          </Button>
          <Button
            icon={Undo2}
            aria-label="Take back the last decision (U)"
            isDisabled={!onTakeBack}
            onPress={takeBack}
          />
          <Button
            icon={ChevronLeft}
            aria-label="Previous group (P)"
            isRepeatable
            isDisabled={at === 0}
            onPress={previous}
          />
          <Button
            icon={ChevronRight}
            aria-label="Next group (N)"
            isRepeatable
            isDisabled={at === groups - 1}
            onPress={next}
          />
        </div>
      </div>
      <GroupTable
        columns={review.columns}
        group={group}
        keep={step.keep}
        onKeep={onKeep}
        onTakeOut={takeOut}
      />
    </section>
  );
}
