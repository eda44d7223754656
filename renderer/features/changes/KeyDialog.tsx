import { type SubmitEvent, useState } from "react";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { ask } from "../../state/dialogs.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Captioned } from "../../ui/fields.tsx";
import { Picker } from "../../ui/Picker.tsx";

export const chooseKey = (run: OpenRun): Promise<void> =>
  ask((close) => <KeyDialog run={run} close={close} />);

function KeyDialog({ run: { summary, report, plan }, close }: { run: OpenRun; close(): void }) {
  const [columns, setColumns] = useState(plan.key ?? report.key?.columns ?? []);
  function store(key?: string[]) {
    close();
    void perform({ type: "changeSettings", dataset: summary.dataset, settings: { key } });
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    store(columns);
  }
  return (
    <Dialog title="Set the key">
      <form className="stack" onSubmit={submit}>
        <p className="muted">
          The key tells one row from all others, and pairs the rows of two files. Once it is set, a file in
          which it repeats or is missing fails.
        </p>
        <Captioned caption="Columns">
          <Picker
            label="Key columns"
            value={columns}
            options={report.columns.map(({ name }) => name)}
            onChange={setColumns}
          />
        </Captioned>
        <footer>
          {plan.key && (
            <Button look="link" onPress={() => store()}>
              Leave it to Assay
            </Button>
          )}
          <Button look="quiet" onPress={() => close()}>
            Cancel
          </Button>
          <Button look="primary" type="submit" isDisabled={columns.length === 0}>
            Set the key
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
