import { useState } from "react";
import { sum } from "../../../shared/basics/lists.ts";
import { capitalize, count, quote } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import type { Fixing, Suggested } from "../../../shared/workbench/fixer.ts";
import { Button } from "../../ui/Button.tsx";
import { CellText } from "../../ui/CellText.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { ChoiceTable } from "./ChoiceTable.tsx";
import { addSteps, askFixer } from "./fixing.ts";

interface Props {
  fixing: Fixing;
  finding: Finding;
  suggestions: readonly Suggested[];
  close(): void;
}

export function SuggestionsDialog({ fixing, finding, suggestions, close }: Props) {
  const [choices, setChoices] = useState(() =>
    suggestions.map(({ to, grade }) => ({ to: to ?? "", isTicked: grade === "safe" })),
  );
  const cells = sum(suggestions.map((suggestion, at) => (choices[at].isTicked ? suggestion.cells : 0)));
  function take() {
    const values = choices.map(({ isTicked, to }) => (isTicked ? to : undefined));
    void addSteps(
      fixing,
      () => askFixer("stepsToTake", fixing, finding.id, values),
      () => close(),
    );
  }
  return (
    <Dialog title={`Fix values in ${quote(suggestions[0].column)}`}>
      <p className="muted">
        Safe changes start ticked. Tick the likely ones that you agree with, or type a better value.
      </p>
      <ChoiceTable
        label="Suggestions"
        lines={suggestions.map(({ from, cells, grade }) => ({
          name: from || "a blank",
          before: <CellText text={from} />,
          cells,
          remark: capitalize(grade),
        }))}
        choices={choices}
        onChange={setChoices}
      />
      <DialogFooter onCancel={close}>
        <Button look="primary" isDisabled={cells === 0} onPress={take}>
          Change {count(cells, "cell")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
