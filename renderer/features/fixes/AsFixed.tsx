import { ArrowRight, FileCheck } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { useSlot } from "../../state/drafts.ts";
import { jobsEnded } from "../../state/jobs.ts";
import { go } from "../../state/place.ts";
import { useComputed } from "../../state/queries.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { askFixer, useFixing } from "./fixing.ts";
import { mergeDraftOf } from "./merge-draft.ts";
import { openSaveDialog } from "./SaveDialog.tsx";
import "./fixes.css";

const HEAD_START_MS = 200;

/** For the header, once a dataset has steps: the score that they lead to, and the clean file. */
export function AsFixed() {
  const { report, summary } = useRun();
  const fixing = useFixing();
  const isReviewing = useSlot(mergeDraftOf(summary.dataset)) !== undefined;
  const hasSteps = fixing !== undefined && fixing.steps.length > 0;
  // A decision or a tag changes this score as it does the other.
  const standing = report.findings.map(({ points }) => points);
  const { value: score, isStale } = useComputed(["score as fixed", fixing, standing], async (abandoned) => {
    if (!hasSteps) return undefined;
    // The score takes a whole check, so the rows and counts that the user is waiting for go first.
    await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    await jobsEnded();
    abandoned.throwIfAborted();
    return askFixer("score", fixing);
  });
  if (!hasSteps) return null;
  const shown = isStale ? "…" : (score ?? "?");
  return (
    <>
      <AriaButton className="as-fixed" aria-label={`As fixed: ${shown}`} onPress={() => go({ tab: "fixes" })}>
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
