/** Something the user can put right. Its message names the cause and the way out, and is shown as it is. */
export class Problem extends Error {
  override name = "Problem";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
