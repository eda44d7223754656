/** An error that the user can correct. Its message names the cause and the remedy, and is shown as it is. */
export class UserError extends Error {
  override name = "UserError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** It says nothing about the file that the thread was working on. */
export class ThreadLost extends Error {
  override message = "a second thread stopped.";
}
