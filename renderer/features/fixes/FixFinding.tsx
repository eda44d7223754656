import { Eraser, Merge } from "lucide-react";
import { sum } from "../../../shared/basics/lists.ts";
import { count } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { mergeFor } from "../../../shared/workspace/step-drafts.ts";
import { ask } from "../../state/dialogs.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { useFixer, useFixing } from "./fixing.ts";
import { openMerge } from "./merge-draft.ts";
import { SuggestionsDialog } from "./SuggestionsDialog.tsx";

/** The way from a finding to the steps that mend it, if there is one. */
export function FixFinding({ finding }: { finding: Finding }) {
  const { report } = useRun();
  const fixing = useFixing();
  const isDuplicates = finding.layer === "dupes";
  const asked = isDuplicates ? undefined : fixing;
  const { value: pending = [], isStale } = useFixer("suggestions", asked, [finding.id]);
  if (!fixing || (!isDuplicates && pending.length === 0)) return null;
  const review = () =>
    ask((close) => (
      <SuggestionsDialog fixing={fixing} finding={finding} suggestions={pending} close={close} />
    ));
  return (
    <div>
      {isDuplicates ? (
        <Button look="primary" icon={Merge} onPress={() => openMerge(fixing, mergeFor(report, finding))}>
          Merge duplicates
        </Button>
      ) : (
        <Button look="primary" icon={Eraser} isDisabled={isStale} onPress={review}>
          Fix {count(sum(pending.map(({ cells }) => cells)), "cell")}
        </Button>
      )}
    </div>
  );
}
