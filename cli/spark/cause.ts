import { shorten } from "../../shared/basics/wording.ts";

const LONGEST_CAUSE = 400;

/** Spark names its own errors, as in `[PATH_NOT_FOUND] Path does not exist`. */
const NAMED = /\[[A-Z_]{4,}(?:\.[A-Z_]+)*\] (.+)/;
const THROWN = /^(?:Exception in thread "\w+" |Caused by: )?(?:[\w$]+\.)+\w*(?:Exception|Error): (.+)/;
const CHATTER =
  /^(?:Time taken|WARNING: Using|Using Spark's|Setting default|To adjust|\S+ \S+ (?:INFO|WARN) )/;

/** The cause of a failure in one sentence, from what Spark logged. */
export function causeIn(log: readonly string[]): string {
  const lines = log.filter((line) => !CHATTER.test(line));
  const last = (pattern: RegExp) => lines.map((line) => pattern.exec(line)?.[1]).findLast(Boolean);
  const cause = last(NAMED) ?? last(THROWN) ?? lines.at(0) ?? "It gave no cause.";
  return shorten(cause.replace(/\s*SQLSTATE.*/, "").trim(), LONGEST_CAUSE);
}
