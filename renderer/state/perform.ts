import { messageOf } from "../../shared/basics/errors.ts";
import type { CommandOutcome } from "../../shared/workspace/command-queue.ts";
import type { Confirmation } from "../../shared/workspace/commands/edit.ts";
import type { Command } from "../../shared/workspace/commands/index.ts";
import { onceAgreed, showNotes } from "../ui/questions.tsx";
import { changeAndFollow } from "./follow.ts";
import { dismissFailure, notice, showFailure } from "./notices.ts";
import { shownRun } from "./place.ts";
import { offerUndo } from "./undo.ts";
import { commandQueue } from "./workspace.ts";

const refusals = new Map<Command["type"], string>();

/**
 * Carries out a command, once the user has agreed to what else it affects, and offers Undo. False if they declined,
 * or if it failed, which they have then been told. `onStored` runs before the screens show the result.
 */
export async function perform(command: Command, onStored?: () => void): Promise<boolean> {
  try {
    if (!(await onceAgreed((agreed) => execute(command, agreed, onStored)))) return false;
    // The reason for which such a command was last refused no longer holds.
    dismissFailure(refusals.get(command.type));
    return true;
  } catch (error) {
    refusals.set(command.type, messageOf(error));
    showFailure(error);
    return false;
  }
}

function execute(command: Command, agreed?: Confirmation, onStored?: () => void): Promise<CommandOutcome> {
  function destination(outcome: CommandOutcome) {
    if (outcome.status !== "done" || (command.type !== "moveRun" && command.type !== "renameDataset")) return;
    const { dataset, run: key = shownRun.get()?.summary.key } = outcome;
    return dataset === undefined || key === undefined ? undefined : { dataset, key };
  }
  return changeAndFollow(
    () => commandQueue.execute(command, agreed),
    destination,
    (outcome) => {
      if (outcome.status === "unconfirmed") return;
      onStored?.();
      tell(outcome);
    },
  );
}

function tell({
  status,
  title,
  dataset,
  notes = [],
}: Exclude<CommandOutcome, { status: "unconfirmed" }>): void {
  const text = (status === "done" && title) || "Nothing had to change";
  if (status === "done" && title) offerUndo({ title, dataset });
  else notice.set({ text: `${text}.` });
  if (notes.length > 0) void showNotes(text, notes);
}
