import type { Detection } from "../../findings/detection.ts";
import { displayDate } from "../../history/naming.ts";
import type { PastRun } from "../../history/past.ts";
import type { Context } from "../layer.ts";
import { ofSource } from "./detection.ts";

/** It takes this many deliveries to say that they always differ. */
const MIN_DELIVERIES = 3;

export function repeated({ past, fingerprint, date, table }: Context): Detection | undefined {
  const firstCopy = past.runs.findLastIndex((run) => run.fingerprint !== fingerprint) + 1;
  const before = past.runs.slice(0, firstCopy + 1).map((run) => run.fingerprint);
  const alwaysDiffered =
    before.length >= MIN_DELIVERIES &&
    before.every((print, at) => print !== before[at - 1] || wasFlagged(past.runs[at]));
  if (firstCopy === past.runs.length || !alwaysDiffered || table.rows === 0) return undefined;
  const explanation = {
    headline: "This file holds exactly the same data as the one before",
    example: `, of ${displayDate(past.runs[firstCopy].date)}. Earlier deliveries always differed, so it may have been sent twice.`,
  };
  return { ...ofSource("repeated"), reach: 3, seen: date, explain: () => explanation };
}

const wasFlagged = ({ findings, accepted }: PastRun) =>
  findings.some((finding) => finding.kind === "repeated" && !accepted.includes(finding));
