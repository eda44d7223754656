import type { ReactNode } from "react";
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
