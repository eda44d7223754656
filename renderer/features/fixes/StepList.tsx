import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import type { MergeStep } from "../../../shared/fixes/decisions.ts";
import { FixStep, sentenceOf, type WrittenStep } from "../../../shared/fixes/step.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { before, type Result, useFixer } from "./fixing.ts";
import { openMerge } from "./merge-draft.ts";
import { openStepDialog } from "./StepDialog.tsx";

const UNFOLDED = 100;

type StepResult = Result<"outcome">["steps"][number];

interface Props {
  steps: readonly WrittenStep[];
  fixing?: Fixing;
  results?: readonly StepResult[];
}

export function StepList({ steps, fixing, results }: Props) {
  const { dataset } = useRun().summary;
  const [shown, setShown] = useState(UNFOLDED);
  const list = useRef<HTMLOListElement>(null);
  async function move(at: number, to: number) {
    if (!(await perform({ type: "moveStep", dataset, at, was: steps[at], to }))) return;
    // The focus goes along, or the next press would move the other step back.
    const [up, down] = list.current?.children[to]?.querySelectorAll<HTMLElement>("[data-moves]") ?? [];
    (to === 0 || (to > at && to < steps.length - 1) ? down : up)?.focus();
  }
  return (
    <>
      <ol ref={list} className="steps" aria-label="Steps">
        {steps.slice(0, shown).map((step, at) => {
          const placed = { dataset, at, was: step };
          const name = `step ${formatNumber(at + 1)}`;
          const result = results?.[at];
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: steps have only their order
            <li key={at} data-off={step.off || undefined}>
              <input
                type="checkbox"
                aria-label={`Apply ${name}`}
                checked={!step.off}
                onChange={() =>
                  perform({ type: "replaceStep", ...placed, step: { ...step, off: !step.off || undefined } })
                }
              />
              <span className="muted">{formatNumber(at + 1)}</span>
              <div>
                <p>{sentenceOf(FixStep.parse(step))}</p>
                {result && <Remarks result={result} />}
                {fixing && step.type === "merge" && result && result.notes.length > 0 && (
                  <Doubtful fixing={before(fixing, at)} step={step} />
                )}
              </div>
              <span className="muted effect">
                {step.off ? "Off" : result && !result.error && effectOf(result)}
              </span>
              <div className="step-actions">
                {fixing && step.type !== "edit" && (
                  <Button
                    look="link"
                    aria-label={`${step.type === "merge" ? "Review" : "Edit"} ${name}`}
                    onPress={() =>
                      step.type === "merge" ? openMerge(fixing, step, at) : openStepDialog(fixing, step, at)
                    }
                  >
                    {step.type === "merge" ? "Review" : "Edit"}
                  </Button>
                )}
                <Button
                  icon={ArrowUp}
                  aria-label={`Move ${name} up`}
                  isDisabled={at === 0}
                  data-moves
                  onPress={() => move(at, at - 1)}
                />
                <Button
                  icon={ArrowDown}
                  aria-label={`Move ${name} down`}
                  isDisabled={at === steps.length - 1}
                  data-moves
                  onPress={() => move(at, at + 1)}
                />
                <Button
                  icon={Trash2}
                  aria-label={`Delete ${name}`}
                  onPress={() => perform({ type: "deleteStep", ...placed })}
                />
              </div>
            </li>
          );
        })}
      </ol>
      {shown < steps.length && (
        <Button look="link" onPress={() => setShown(steps.length)}>
          Show {formatNumber(steps.length - shown)} more
        </Button>
      )}
    </>
  );
}

function effectOf({ type, cells, rows }: StepResult): string {
  if (type === "renameColumn" || type === "dropColumn") return "1 column";
  const parts = [rows > 0 ? `${count(rows, "row")} out` : [], cells > 0 ? count(cells, "cell") : []];
  return parts.flat().join(" · ") || "No change";
}

function Remarks({ result: { error, unmatched, notes } }: { result: StepResult }) {
  if (error) return <p className="fail">This step cannot run, so no clean file can be saved. {error}</p>;
  if (unmatched > 0)
    return <p className="warn">It found no such cell in this file, or more than one, and changed nothing.</p>;
  return notes.length > 0 && <small>{notes.join(" ")}</small>;
}

function Doubtful({ fixing, step }: { fixing: Fixing; step: MergeStep }) {
  const doubtful = useFixer("review", fixing, step, 0).value?.doubtful ?? 0;
  return (
    doubtful > 0 && (
      <small className="warn"> {count(doubtful, "is", "are")} doubtful, and worth a review.</small>
    )
  );
}
