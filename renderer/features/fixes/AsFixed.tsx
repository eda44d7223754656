import { ArrowRight, FileCheck } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { count } from "../../../shared/basics/wording.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { useSlot } from "../../state/drafts.ts";
import { jobsEnded } from "../../state/jobs.ts";
import { showFailure } from "../../state/notices.ts";
import { go } from "../../state/place.ts";
import { useComputed } from "../../state/queries.ts";
import { Button } from "../../ui/Button.tsx";
import { Importance } from "../findings/Importance.tsx";
import { useRun } from "../run/current.ts";
import { askFixer, useFixing } from "./fixing.ts";
import { mergeDraftOf } from "./merge-draft.ts";
import { openSaveDialog } from "./SaveDialog.tsx";
import "./fixes.css";

const HEAD_START_MS = 200;

/** The score and the findings that the steps lead to. Its users share one check. */
function useVerdict(fixing?: Fixing) {
  // A decision or a tag changes this score as it does the other.
  const standing = useRun().report.findings.map(({ points }) => points);
  return useComputed(["verdict as fixed", fixing, standing], async (abandoned) => {
    if (!fixing?.steps.length) return undefined;
    // It takes a whole check, so the rows and counts that the user is waiting for go first.
    await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    await jobsEnded();
    abandoned.throwIfAborted();
    abandoned.addEventListener("abort", () => void askFixer("dropVerdict", fixing).catch(showFailure));
    return askFixer("verdict", fixing);
  });
}

/** For the header, once a dataset has steps: the score that they lead to, and the clean file. */
export function AsFixed() {
  const fixing = useFixing();
  const isReviewing = useSlot(mergeDraftOf(useRun().summary.dataset)) !== undefined;
  const { value, isStale } = useVerdict(fixing);
  if (!fixing?.steps.length) return null;
  const shown = isStale ? "…" : (value?.score ?? "?");
  return (
    <>
      <AriaButton className="as-fixed" aria-label={`${shown} as fixed`} onPress={() => go({ tab: "fixes" })}>
        <ArrowRight size={16} />
        <strong data-stale={isStale || undefined}>{shown}</strong> <span>as fixed</span>
      </AriaButton>
      <Button
        look={isReviewing ? "plain" : "primary"}
        icon={FileCheck}
        onPress={() => openSaveDialog(fixing)}
      >
        Save clean file
      </Button>
    </>
  );
}

/** Why the score as fixed is what it is. */
export function LeftInCleanFile({ fixing }: { fixing: Fixing }) {
  const { value, isStale } = useVerdict(fixing);
  if (!value || isStale) return null;
  const { score, findings } = value;
  const uncovered = findings.filter(({ isUncovered }) => isUncovered);
  return (
    <section className="left-over" aria-label="The clean file">
      <h2>The clean file scores {score}</h2>
      <p className="muted">
        {findings.length === 0 ? "No finding is left." : `It has ${count(findings.length, "finding")}.`}
        {uncovered.length > 0 &&
          ` ${count(uncovered.length, "is", "are")} new: mending one fault can uncover another.`}
      </p>
      <ul>
        {[...uncovered, ...findings.filter(({ isUncovered }) => !isUncovered)].map((finding) => (
          <li key={finding.id} className="finding-link">
            <Importance finding={finding} />
            <span>
              {finding.headline} {finding.isUncovered && <small className="grade">New</small>}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
