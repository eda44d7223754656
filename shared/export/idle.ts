import { plural, quoteAll } from "../basics/wording.ts";
import type { Report } from "../check/report.ts";

/** Names the rules that passed only because they had nothing to check. */
export function idleRules({ rules }: Pick<Report, "rules">): string | undefined {
  const names = rules
    .filter(({ status, checked }) => status === "passed" && checked === 0)
    .map(({ name }) => name);
  if (names.length === 0) return undefined;
  return `${plural(names.length, "The rule", "The rules")} ${quoteAll(names)} checked no rows.`;
}
