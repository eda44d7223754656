import { totalmem } from "node:os";
import { Problem } from "../shared/basics/problem.ts";
import type { Step } from "../shared/basics/progress.ts";

/** The start of a file says too little of the rest, since its values are all still new. */
const LEAST_DONE = 0.1;

const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;

/** The table is held in memory. Where it plainly will not fit, this says so early, before the system ends the process. */
export function memoryGuard(
  available = Math.min(totalmem(), process.constrainedMemory() || Infinity),
  used = process.memoryUsage.rss,
): (step: Step) => void {
  const before = used();
  return ({ done = 0, rows }) => {
    if (rows === undefined || done < LEAST_DONE) return;
    const needed = before + (used() - before) / done;
    if (needed > available)
      throw new Problem(
        `It needs about ${gigabytes(needed)} of memory, and this machine has ${gigabytes(available)}. Split the file.`,
      );
  };
}
