import { Merge } from "lucide-react";
import { mergeFor } from "../../../shared/workspace/step-drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { useFixing } from "./fixing.ts";
import { openMerge } from "./merge-draft.ts";

export function FindDuplicates({ look }: { look?: "quiet" }) {
  const { report } = useRun();
  const fixing = useFixing();
  return (
    fixing && (
      <Button look={look} icon={Merge} onPress={() => openMerge(fixing, mergeFor(report))}>
        Find duplicates
      </Button>
    )
  );
}
