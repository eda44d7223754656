import type { Report } from "../check/report.ts";
import { needsAttention } from "../scoring/standing.ts";

/** The headline of the finding that has most to do with the verdict. */
export function reasonOf({ passed, findings, rules }: Report): string | undefined {
  const open = findings.filter(needsAttention);
  const ofRule = open.find(({ rule }) =>
    rules.some(({ name, status }) => name === rule && status === "failed"),
  );
  return ((passed ? undefined : ofRule) ?? open.at(0))?.headline;
}
