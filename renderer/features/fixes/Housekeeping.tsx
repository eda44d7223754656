import { Eraser } from "lucide-react";
import { count } from "../../../shared/basics/wording.ts";
import type { Report } from "../../../shared/check/report.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { housekeepingOf } from "../../../shared/workspace/step-drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { addSteps, askFixer, useFixer, useFixing } from "./fixing.ts";

export const tidyAll = (fixing: Fixing, report: Report): Promise<boolean> =>
  addSteps(fixing, () =>
    askFixer(
      "housekeeping",
      fixing,
      housekeepingOf(report).map(({ id }) => id),
    ),
  );

/** Stands under the list of findings for as long as there are spaces, capitals or garbled text that are safe to mend. */
export function Housekeeping() {
  const { report } = useRun();
  const findings = housekeepingOf(report).map(({ id }) => id);
  const fixing = useFixing();
  const { value: cells, isStale } = useFixer(
    "untidyCells",
    findings.length > 0 ? fixing : undefined,
    findings,
  );
  if (!fixing || !cells) return null;
  return (
    <section className="housekeeping" aria-label="Housekeeping">
      <Eraser size={16} className="muted" />
      <div>
        <p>{count(cells, "untidy cell")}</p>
        <small>Spaces, case, accents</small>
      </div>
      <Button isDisabled={isStale} onPress={() => tidyAll(fixing, report)}>
        Tidy all
      </Button>
    </section>
  );
}
