import { stderr } from "node:process";
import type { Progress, Step } from "../shared/basics/progress.ts";
import { count, visible } from "../shared/basics/wording.ts";
import { caller } from "./guest.ts";
import { memoryGuard } from "./memory.ts";
import { Stopwatch } from "./stopwatch.ts";
import { warn } from "./terminal.ts";

/** Quick work shows no progress at all. A log gets a line now and then; a terminal, one line that is rewritten. */
const PAUSES_MS = { terminal: { first: 400, next: 100 }, log: { first: 10_000, next: 10_000 } };
const CLEAR_LINE = "\r\x1B[K";

/** While the work lasts, shows its progress on standard error and watches its memory. */
export async function withProgress<Result>(
  work: (progress: Progress) => Promise<Result>,
  { timings }: { timings?: boolean } = {},
): Promise<Result> {
  const [show, guardMemory, stopwatch] = [caller() ? undefined : display(), memoryGuard(), new Stopwatch()];
  try {
    return await work((step) => {
      guardMemory(step);
      stopwatch.note(step);
      show?.(step);
    });
  } finally {
    if (show && stderr.isTTY) stderr.write(CLEAR_LINE);
    if (timings) warn(stopwatch.lines().join("\n"));
  }
}

function display(): (step: Step) => void {
  const pauses = stderr.isTTY ? PAUSES_MS.terminal : PAUSES_MS.log;
  let due = performance.now() + pauses.first;
  return ({ label, done, rows }) => {
    if (performance.now() < due) return;
    due = performance.now() + pauses.next;
    const details = [done !== undefined && `${Math.floor(100 * done)}%`, rows && count(rows, "row")];
    const line = `${visible(label)}… ${details.filter(Boolean).join(", ")}`;
    stderr.write(stderr.isTTY ? CLEAR_LINE + line : `${line}\n`);
  };
}
