import { attempt, notice, showFailure } from "./notices.ts";

export interface Change {
  /** What was done, without a full stop. */
  title: string;
  /** Makes the change, and returns the way to take it back. */
  make(): Promise<() => Promise<unknown>>;
}

const done: { change: Change; takeBack(): Promise<unknown> }[] = [];
const undone: Change[] = [];

async function make(change: Change): Promise<void> {
  done.push({ change, takeBack: await change.make() });
  notice.set({ text: `${change.title}.`, action: { label: "Undo", run: undo } });
}

/** False if the change failed, which the user has then been told. */
export async function perform(change: Change): Promise<boolean> {
  undone.length = 0;
  try {
    await make(change);
    return true;
  } catch (error) {
    showFailure(error);
    return false;
  }
}

export function undo(): Promise<void> {
  return attempt(async () => {
    const last = done.pop();
    if (!last) return notice.set({ text: "There is nothing to undo." });
    await last.takeBack().catch((error) => {
      done.push(last);
      throw error;
    });
    undone.push(last.change);
    notice.set({ text: `Undone: ${last.change.title}.`, action: { label: "Redo", run: redo } });
  });
}

export function redo(): Promise<void> {
  const change = undone.pop();
  return attempt(
    () =>
      change &&
      make(change).catch((error) => {
        undone.push(change);
        throw error;
      }),
  );
}

/** For when a run is deleted or moved, so that no undo brings back a part of it. */
export function forgetChanges(): void {
  done.length = 0;
  undone.length = 0;
}
