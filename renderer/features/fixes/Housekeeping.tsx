import { Eraser } from "lucide-react";
import { count } from "../../../shared/basics/wording.ts";
import { housekeepingOf } from "../../../shared/workspace/step-drafts.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { addSteps, askFixer, useFixer, useFixing } from "./fixing.ts";

/** Heads the list of findings for as long as there are spaces, capitals or garbled text that are safe to mend. */
export function Housekeeping() {
  const findings = housekeepingOf(useRun().report).map(({ id }) => id);
  const fixing = useFixing();
  const { value: cells, isStale } = useFixer(
    "untidyCells",
    findings.length > 0 ? fixing : undefined,
    findings,
  );
  if (!fixing || !cells) return null;
  const tidy = () => addSteps(fixing, () => askFixer("housekeeping", fixing, findings));
  return (
    <section className="housekeeping" aria-label="Housekeeping">
      <Eraser size={16} className="muted" />
      <div>
        <p>Housekeeping: {count(cells, "cell")}</p>
        <small>Spaces, case and garbled text</small>
      </div>
      <Button isDisabled={isStale} onPress={tidy}>
        Tidy all
      </Button>
    </section>
  );
}
