import type { ReactNode } from "react";
import { Cancelled } from "../../shared/basics/progress.ts";
import { Signal } from "./signal.ts";

/** The dialog in front of the window. */
export const dialog = new Signal<{ content: ReactNode; dismiss(): void } | undefined>(undefined);

/** Shows a dialog until it gives an answer. Undefined if it is dismissed, or another takes its place. */
export function ask<Answer = void>(
  render: (answer: (value?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  dialog.get()?.dismiss();
  return new Promise((resolve) => {
    const answer = (value?: Answer) => {
      // A dialog that waited for a job may answer after another has taken its place.
      if (dialog.get() === shown) dialog.set(undefined);
      resolve(value);
    };
    const shown = { content: render(answer), dismiss: () => answer() };
    dialog.set(shown);
  });
}

/** For work that cannot go on without an answer: throws Cancelled if there is none. */
export async function answerTo<Answer>(dialog: Parameters<typeof ask<Answer>>[0]): Promise<Answer> {
  const answer = await ask<Answer>(dialog);
  if (answer === undefined) throw new Cancelled();
  return answer;
}
