import { type Detection, type Explanation, NO_FLAGS } from "../../findings/detection.ts";
import type { FindingKinds } from "../../findings/vocabulary.ts";
import type { PastRun } from "../../history/past.ts";
import type { Context } from "../layer.ts";

type Kind = FindingKinds["adaptive"];

/** A finding on a whole column, or on the file where there is none. */
export const alarm = (
  { date }: Context,
  kind: Kind,
  column: string | undefined,
  explanation: Explanation,
): Detection => ({
  layer: "adaptive",
  kind,
  columns: column === undefined ? [] : [column],
  importance: "high",
  reach: 3,
  flags: NO_FLAGS,
  seen: date,
  explain: () => explanation,
});

/** The earlier runs that count as normal: those without such an alarm, and those from an accepted one on. */
export function normalRuns({ past }: Context, kind: Kind, column?: string): PastRun[] {
  const alarmIn = ({ findings }: PastRun) =>
    findings.find(
      (finding) => finding.layer === "adaptive" && finding.kind === kind && finding.columns[0] === column,
    );
  const isAccepted = (run: PastRun) => run.accepted.some((finding) => finding === alarmIn(run));
  return past.runs
    .slice(Math.max(0, past.runs.findLastIndex(isAccepted)))
    .filter((run) => !alarmIn(run) || isAccepted(run));
}
