import { type SubmitEvent, useState } from "react";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Labelled } from "../../ui/fields.tsx";

export function RenameDialog({ dataset, answer }: { dataset: string; answer(name?: string): void }) {
  const [name, setName] = useState(dataset);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    answer(name);
  }
  return (
    <Dialog title="Rename dataset">
      <form onSubmit={submit} className="stack">
        <Labelled label="Name">
          <input
            autoFocus
            required
            pattern=".*\S.*"
            value={name}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setName(target.value)}
          />
        </Labelled>
        <p className="muted">Its runs, rules and decisions stay with it.</p>
        <footer>
          <Button look="quiet" onPress={() => answer()}>
            Cancel
          </Button>
          <Button look="primary" type="submit">
            Rename
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
