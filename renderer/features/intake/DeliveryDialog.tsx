import { type SubmitEvent, useState } from "react";
import { count, quote, quoteAll } from "../../../shared/basics/wording.ts";
import type { DeliveryQuestion } from "../../../shared/workbench/sorting.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Labelled, NameInput } from "../../ui/fields.tsx";

interface Props extends DeliveryQuestion {
  answer(name?: string | null): void;
}

export function DeliveryDialog({ tables, name: suggested, known, corrected, answer }: Props) {
  const [name, setName] = useState(suggested);
  if (corrected !== undefined) {
    return (
      <Dialog title={`Is this a correction of ${quote(name)}, ${localDate(corrected.date)}?`}>
        <p>
          That delivery is then checked again, with the new {quoteAll(tables)} beside its other tables. Its
          earlier result stays in History.
        </p>
        {corrected.closed.length > 0 && (
          <p>Next you are asked for its other files: {quoteAll(corrected.closed)}.</p>
        )}
        <DialogFooter onCancel={answer}>
          <Button onPress={() => answer(null)}>No, check apart</Button>
          <Button look="primary" autoFocus onPress={() => answer(name)}>
            Correct the delivery
          </Button>
        </DialogFooter>
      </Dialog>
    );
  }
  if (known.length > 0) {
    return (
      <Dialog
        title={
          known.length > 1 ? "Whose delivery is this?" : `Is this the next delivery of ${quote(known[0])}?`
        }
      >
        <p>
          It holds {quoteAll(tables)}. Tables that join a delivery are compared with its earlier ones, and
          take over their settings and decisions.
        </p>
        {known.length > 1 && (
          <div className="stack">
            {known.map((delivery) => (
              <Button key={delivery} onPress={() => answer(delivery)}>
                Add to {quote(delivery)}
              </Button>
            ))}
          </div>
        )}
        <DialogFooter onCancel={answer}>
          <Button onPress={() => answer(name)}>Start {quote(name)}</Button>
          {known.length === 1 && (
            <Button look="primary" autoFocus onPress={() => answer(known[0])}>
              Add to {quote(known[0])}
            </Button>
          )}
        </DialogFooter>
      </Dialog>
    );
  }
  function submit(event: SubmitEvent) {
    event.preventDefault();
    answer(name.trim());
  }
  return (
    <Dialog title={`Do these ${count(tables.length, "table")} belong together?`}>
      <form onSubmit={submit} className="stack">
        <p>
          As one delivery, {quoteAll(tables)} get one verdict, and Assay finds the keys between them. It
          remembers your answer.
        </p>
        <Labelled label="Name of the delivery">
          <NameInput value={name} onChange={setName} />
        </Labelled>
        <DialogFooter onCancel={answer}>
          <Button onPress={() => answer(null)}>Check separately</Button>
          <Button look="primary" type="submit" autoFocus>
            Check together
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
