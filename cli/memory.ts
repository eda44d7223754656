import { totalmem } from "node:os";
import { Problem } from "../shared/basics/problem.ts";
import type { Step } from "../shared/basics/progress.ts";
import { quote } from "../shared/basics/wording.ts";

/** The start of a file says too little of the rest, since its values are all still new. */
const LEAST_DONE = 0.1;

const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;

export const machineMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

/** Reads `500MB` or `1.5 GB`. */
export function parseMemory(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([MG])B?$/i.exec(text.trim()) ?? [];
  if (!Number(amount)) throw new Problem(`--memory takes a size such as 500MB or 2GB, not ${quote(text)}.`);
  return Number(amount) * (unit.toUpperCase() === "G" ? 1e9 : 1e6);
}

/** Most formats are read into memory in one go. Where a file plainly will not fit, this says so early, before the system ends the process. */
export function memoryGuard(
  available = machineMemory(),
  used = process.memoryUsage.rss,
): (step: Step) => void {
  const before = used();
  return ({ done = 0, rows }) => {
    if (rows === undefined || done < LEAST_DONE) return;
    const needed = before + (used() - before) / done;
    if (needed > available)
      throw new Problem(
        `It needs about ${gigabytes(needed)} of memory, and this machine has ${gigabytes(available)}. Split the file, or save it as plain CSV.`,
      );
  };
}
