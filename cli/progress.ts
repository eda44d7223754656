import type { Progress } from "../shared/basics/progress.ts";
import { count } from "../shared/basics/wording.ts";

/** Quick work shows no progress at all. A log gets a line now and then; a terminal, one line that is rewritten. */
const PAUSES_MS = { terminal: { first: 400, next: 100 }, log: { first: 10_000, next: 10_000 } };
const CLEAR_LINE = "\r\x1B[K";

/** Shows progress on standard error while the work lasts. */
export async function withProgress<Result>(work: (progress: Progress) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  const pauses = stderr.isTTY ? PAUSES_MS.terminal : PAUSES_MS.log;
  let due = performance.now() + pauses.first;
  try {
    return await work(({ label, done, rows }) => {
      if (performance.now() < due) return;
      due = performance.now() + pauses.next;
      const details = [done !== undefined && `${Math.floor(100 * done)}%`, rows && count(rows, "row")].filter(
        Boolean,
      );
      const line = `${label}… ${details.join(", ")}`;
      stderr.write(stderr.isTTY ? CLEAR_LINE + line : `${line}\n`);
    });
  } finally {
    if (stderr.isTTY) stderr.write(CLEAR_LINE);
  }
}
