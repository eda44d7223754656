import { messageOf } from "../../shared/basics/errors.ts";
import { Signal } from "./signal.ts";

export interface Notice {
  text: string;
  action?: { label: string; run(): unknown };
}

/** What the last action did. */
export const notice = new Signal<Notice | undefined>(undefined);

/** What went wrong. Each stays until it is dismissed, the same action succeeds, or the next file is opened. */
export const failures = new Signal<readonly string[]>([]);

/** An error from the worker keeps its name, but not its class. */
export const isCancellation = (error: unknown): boolean => Object(error).name === "Cancelled";

export function showFailure(error: unknown): void {
  if (!isCancellation(error)) failures.set([...new Set([...failures.get(), messageOf(error)])]);
}

export const dismissFailure = (text: string | undefined): void =>
  failures.set(failures.get().filter((other) => other !== text));

/** Carries out what the user asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    showFailure(error);
  }
}
