import type { Report } from "../check/report.ts";
import { isOutstanding } from "../scoring/score.ts";

/** The findings that are put to the sender. A rule that could not run is the user's own matter. */
export const toCorrect = ({ findings, rules }: Report) =>
  findings.filter(
    (finding) =>
      isOutstanding(finding) &&
      finding.points > 0 &&
      !rules.some(({ name, status }) => name === finding.rule && status === "error"),
  );

export const hasRowsToCorrect = (report: Report): boolean => toCorrect(report).some(({ rows }) => rows > 0);
