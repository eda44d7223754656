import { Check, Eraser, Merge } from "lucide-react";
import { sum } from "../../../shared/basics/lists.ts";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { mergeFor } from "../../../shared/workspace/step-drafts.ts";
import { ask } from "../../state/dialogs.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { useFixer, useFixing } from "./fixing.ts";
import { openMerge } from "./merge-draft.ts";
import { SuggestionsDialog } from "./SuggestionsDialog.tsx";

/** The way from a finding to the steps that mend it, and what those that are there already do about it. */
export function FixFinding({ finding }: { finding: Finding }) {
  const { report } = useRun();
  const fixing = useFixing();
  const { value, isStale } = useFixer("suggestions", fixing, finding.id);
  const { pending = [], dealtWith = 0 } = value ?? {};
  const isDuplicates = finding.layer === "dupes";
  if (!fixing || (!isDuplicates && pending.length + dealtWith === 0)) return null;
  const review = () =>
    ask((close) => (
      <SuggestionsDialog fixing={fixing} finding={finding} suggestions={pending} close={close} />
    ));
  return (
    <div className="row wrap">
      {isDuplicates && (
        <Button
          look={dealtWith > 0 ? "plain" : "primary"}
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
      {dealtWith > 0 && (
        <p className="dealt-with">
          <Check size={16} />
          Your steps {isDuplicates ? "take out" : "change"} {formatNumber(dealtWith)} of{" "}
          {count(finding.rows, "row")} in the clean file.
        </p>
      )}
    </div>
  );
}
