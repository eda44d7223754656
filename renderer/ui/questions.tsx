import type { Confirmation } from "../../shared/workspace/commands/edit.ts";
import { ask } from "../state/dialogs.ts";
import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";

const DESTROYS = /^(?:Delete|Remove|Discard)/;

const paragraphs = (sentences: readonly string[]) =>
  [...new Set(sentences)].map((sentence) => <p key={sentence}>{sentence}</p>);

export const confirm = ({ question, consequences, action }: Confirmation): Promise<boolean | undefined> =>
  ask<boolean>((answer) => (
    <Dialog title={question}>
      {paragraphs(consequences)}
      <footer>
        <Button look="quiet" autoFocus onPress={() => answer(false)}>
          Cancel
        </Button>
        <Button look={DESTROYS.test(action) ? "danger" : "primary"} onPress={() => answer(true)}>
          {action}
        </Button>
      </footer>
    </Dialog>
  ));

export const showNotes = (title: string, notes: readonly string[]): Promise<void> =>
  ask((close) => (
    <Dialog title={title}>
      {paragraphs(notes)}
      <footer>
        <Button autoFocus onPress={() => close()}>
          Close
        </Button>
      </footer>
    </Dialog>
  ));
