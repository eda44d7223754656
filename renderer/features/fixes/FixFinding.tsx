import { Check, Eraser, Merge } from "lucide-react";
import { sum } from "../../../shared/basics/lists.ts";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { canBeMerged, mergeFor } from "../../../shared/workspace/step-drafts.ts";
import { ask } from "../../state/dialogs.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { useFixer, useFixing, useProgress } from "./fixing.ts";
import { openMerge } from "./merge-draft.ts";
import { SuggestionsDialog } from "./SuggestionsDialog.tsx";

/** The way from a finding to the steps that mend it. */
export function FixFinding({ finding }: { finding: Finding }) {
  const { report } = useRun();
  const fixing = useFixing();
  const { value: pending = [], isStale } = useFixer("suggestions", fixing, finding.id);
  const isBegun = useProgress()?.has(finding.id);
  if (!fixing) return null;
  const review = () =>
    ask((close) => (
      <SuggestionsDialog fixing={fixing} finding={finding} suggestions={pending} close={close} />
    ));
  return (
    <>
      {canBeMerged(finding) && (
        <Button
          look={isBegun || finding.kind === "key" ? "plain" : "primary"}
          icon={Merge}
          onPress={() => openMerge(fixing, mergeFor(report, finding))}
        >
          Merge duplicates
        </Button>
      )}
      {pending.length > 0 && (
        <Button look="primary" icon={Eraser} isDisabled={isStale} onPress={review}>
          Fix {count(sum(pending.map(({ cells }) => cells)), "cell")}
        </Button>
      )}
    </>
  );
}

/** What the steps that are there already do about a finding. */
export function FixProgress({ finding }: { finding: Finding }) {
  const progress = useProgress()?.get(finding.id);
  return (
    progress && (
      <p className="dealt-with">
        <Check size={16} />
        Your steps {canBeMerged(finding) ? "take out" : "change"} {formatNumber(progress.rows)} of{" "}
        {count(finding.rows, "row")} in the clean file.
      </p>
    )
  );
}
