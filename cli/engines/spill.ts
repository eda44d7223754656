import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeAtExit } from "../leftovers.ts";

export const newSpillPath = (): string => join(tmpdir(), `assay-spill-${crypto.randomUUID()}`);

/** Where DuckDB may put what does not fit in memory. Only the user can read it, and it goes when the process does. */
export function spillFolder(path = newSpillPath()): { path: string; remove(): void } {
  const remove = removeAtExit(path);
  mkdirSync(path, { mode: 0o700 });
  return { path, remove };
}
