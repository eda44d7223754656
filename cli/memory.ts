import { totalmem } from "node:os";
import { UserError } from "../shared/basics/errors.ts";
import type { Step } from "../shared/basics/progress.ts";
import { quote } from "../shared/basics/wording.ts";

/** The system ends a process somewhat before it has taken all the memory. */
const MAX_SHARE = 0.9;
const GROWTH_BETWEEN_LOOKS = 1.08;

const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;

export const machineMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

/** Reads `500MB` or `1.5 GB`. */
export function parseMemory(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([MG])B?$/i.exec(text.trim()) ?? [];
  if (!Number(amount)) throw new UserError(`--memory takes a size such as 500MB or 2GB, not ${quote(text)}.`);
  return Number(amount) * (unit.toUpperCase() === "G" ? 1e9 : 1e6);
}

/** Stops a reading that is about to fill the memory, so that the user gets a message and not a killed process. */
export function memoryGuard(
  available = machineMemory(),
  used = process.memoryUsage.rss,
): (step: Step) => void {
  // What was in use before a reading may be mapped from disk, and so does not count.
  let before: number | undefined = used();
  let dueRows = 0;
  return ({ rows }) => {
    if (rows === undefined) [before, dueRows] = [undefined, 0];
    // Asking the system takes time, and memory grows with the rows.
    if (rows === undefined || rows < dueRows) return;
    dueRows = GROWTH_BETWEEN_LOOKS * rows;
    before ??= used();
    if (used() - before > MAX_SHARE * available)
      throw new UserError(
        `It does not fit in this machine's ${gigabytes(available)} of memory. Split it; only plain CSV can be read a few columns at a time.`,
      );
  };
}
