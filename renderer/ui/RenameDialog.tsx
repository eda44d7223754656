import { type SubmitEvent, useState } from "react";
import { Button } from "./Button.tsx";
import { Dialog, DialogFooter } from "./Dialog.tsx";
import { Labelled, NameInput } from "./fields.tsx";

interface Props {
  title: string;
  name: string;
  remark: string;
  answer(name?: string): void;
}

export function RenameDialog({ title, name: present, remark, answer }: Props) {
  const [name, setName] = useState(present);
  function submit(event: SubmitEvent) {
    event.preventDefault();
    answer(name);
  }
  return (
    <Dialog title={title}>
      <form onSubmit={submit} className="stack">
        <Labelled label="Name">
          <NameInput autoFocus value={name} onFocus={({ target }) => target.select()} onChange={setName} />
        </Labelled>
        <p className="muted">{remark}</p>
        <DialogFooter onCancel={answer}>
          <Button look="primary" type="submit">
            Rename
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
