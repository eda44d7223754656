import { ArrowRight, FileCheck } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { go } from "../../state/place.ts";
import { useComputed } from "../../state/queries.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { askFixer, useFixing } from "./fixing.ts";
import { openSaveDialog } from "./SaveDialog.tsx";
import "./fixes.css";

/** For the header, once a dataset has steps: the score that they lead to, and the clean file. */
export function AsFixed() {
  const { report } = useRun();
  const fixing = useFixing();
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
        <strong>{shown}</strong> as fixed
      </AriaButton>
      <Button look="primary" icon={FileCheck} onPress={() => openSaveDialog(fixing)}>
        Save clean file
      </Button>
    </>
  );
}
