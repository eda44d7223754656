import { ArrowRight, FileCheck } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { useSlot } from "../../state/drafts.ts";
import { go } from "../../state/place.ts";
import { useComputed } from "../../state/queries.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { askFixer, useFixing } from "./fixing.ts";
import { mergeDraftOf } from "./merge-draft.ts";
import { openSaveDialog } from "./SaveDialog.tsx";
import "./fixes.css";

/** For the header, once a dataset has steps: the score that they lead to, and the clean file. */
export function AsFixed() {
  const { report, summary } = useRun();
  const fixing = useFixing();
  const isReviewing = useSlot(mergeDraftOf(summary.dataset)) !== undefined;
  const hasSteps = fixing !== undefined && fixing.steps.length > 0;
  // A decision or a tag changes this score as it does the other.
  const standing = report.findings.map(({ points }) => points);
  const { value: score, isStale } = useComputed(["score as fixed", fixing, standing], () =>
    hasSteps ? askFixer("score", fixing) : undefined,
  );
  if (!hasSteps) return null;
  const shown = isStale ? "…" : (score ?? "?");
  return (
    <>
      <AriaButton className="as-fixed" aria-label={`As fixed: ${shown}`} onPress={() => go({ tab: "fixes" })}>
        <ArrowRight size={16} />
        <strong data-stale={isStale || undefined}>{shown}</strong> as fixed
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
