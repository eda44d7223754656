import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Where DuckDB may put what does not fit in memory. Only the user can read it, and it goes when the process does. */
export function spillFolder(): { path: string; remove(): void } {
  const onSignal = (signal: NodeJS.Signals) => {
    remove();
    process.kill(process.pid, signal);
  };
  function remove() {
    rmSync(path, { recursive: true, force: true });
    for (const signal of ENDING_SIGNALS) process.off(signal, onSignal);
    process.off("exit", remove);
  }
  for (const signal of ENDING_SIGNALS) process.on(signal, onSignal);
  process.on("exit", remove);
  const path = mkdtempSync(join(tmpdir(), "assay-spill-"));
  return { path, remove };
}
