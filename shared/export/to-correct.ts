import type { Report } from "../check/report.ts";
import { isOutstanding } from "../scoring/score.ts";

/** The findings that are put to the sender. */
export const toCorrect = ({ findings }: Report) =>
  findings.filter((finding) => isOutstanding(finding) && finding.points > 0);

export const hasRowsToCorrect = (report: Report): boolean => toCorrect(report).some(({ rows }) => rows > 0);
