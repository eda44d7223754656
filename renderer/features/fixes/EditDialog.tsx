import { type SubmitEvent, useState } from "react";
import { count, quote } from "../../../shared/basics/wording.ts";
import type { CellPlace, Fixing } from "../../../shared/workbench/fixer.ts";
import { stepForCell } from "../../../shared/workspace/step-drafts.ts";
import { ask } from "../../state/dialogs.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Checkbox, Labelled } from "../../ui/fields.tsx";
import { addSteps, askFixer, type Result } from "./fixing.ts";

/** True if a step was stored. */
export async function editCell(fixing: Fixing, place: CellPlace): Promise<boolean | undefined> {
  const cell = await askFixer("cell", fixing, place);
  return ask<boolean>((close) => <EditDialog fixing={fixing} cell={cell} close={close} />);
}

interface Props {
  fixing: Fixing;
  cell: Result<"cell">;
  close(isStored?: boolean): void;
}

function EditDialog({ fixing, cell, close }: Props) {
  const { column, text, key, alike } = cell;
  const [typed, setTyped] = useState(text ?? "");
  const [isForAll, setIsForAll] = useState(false);
  const step = stepForCell(cell, typed, isForAll);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (step) void addSteps(fixing, [step], () => close(true));
  }
  // An input would silently drop the line breaks.
  const Control = /[\r\n]/.test(text ?? "") ? "textarea" : "input";
  return (
    <Dialog title={`Edit a cell in ${quote(column)}`}>
      <form className="stack cell-form" onSubmit={submit}>
        <Labelled label="Value">
          <Control
            autoFocus
            value={typed}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setTyped(target.value)}
          />
        </Labelled>
        {text !== null && alike > 1 && (
          <Checkbox value={isForAll} onChange={setIsForAll}>
            Change all {count(alike, "cell")} that hold {quote(text)}
          </Checkbox>
        )}
        {!key && !isForAll && (
          <p className="fix-note">
            Another row is just like this one, so a step cannot tell them apart. Merge the duplicates first
            {text !== null && ", or change all cells like it"}.
          </p>
        )}
        <DialogFooter onCancel={close}>
          <Button look="primary" type="submit" isDisabled={!step}>
            Change {count(isForAll ? alike : 1, "cell")}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
