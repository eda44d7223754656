import type { CommandOutcome } from "../../shared/workspace/command-queue.ts";
import type { Confirmation, Done } from "../../shared/workspace/commands/edit.ts";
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

/** Executes a command until it has nothing left to ask. Gives nothing if the user declines. */
export async function onceAgreed(
  execute: (agreed?: Confirmation) => Promise<CommandOutcome>,
): Promise<Done | undefined> {
  let outcome = await execute();
  while (outcome.status === "unconfirmed") {
    if (!(await confirm(outcome.confirmation))) return undefined;
    outcome = await execute(outcome.confirmation);
  }
  return outcome;
}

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
