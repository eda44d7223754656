import { count } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import type { Ruling } from "../../../shared/history/history.ts";
import type { RunSummary } from "../../../shared/history/run.ts";
import type { Decision } from "../../../shared/scoring/review.ts";
import { perform } from "../../state/undo.ts";
import { workspace } from "../../state/workspace.ts";

const { history } = workspace;
const DONE = { accepted: "Accepted", confirmed: "Confirmed", resolved: "Resolved" };

/** Whether a finding still asks for something to be done. */
export const isStanding = ({ status }: Finding): boolean => status === "open" || status === "confirmed";

export function decide(
  { dataset, key }: RunSummary,
  findings: readonly Finding[],
  ruling: Ruling,
): Promise<boolean> {
  return perform({
    title: `${DONE[ruling.status]} ${count(findings.length, "finding")}${ruling.always ? " for good" : ""}`,
    async make() {
      const made: Decision[] = [];
      for (const { id } of findings) made.push(await history.decide(dataset, id, ruling, new Date(), key));
      return () =>
        history.undo(
          dataset,
          made.map(({ id }) => id),
        );
    },
  });
}

export function withdraw(dataset: string, decisionIds: readonly string[]): Promise<boolean> {
  return perform({
    title: `Withdrew ${count(decisionIds.length, "decision")}`,
    async make() {
      const withdrawn = (await history.decisions(dataset)).filter(({ id }) => decisionIds.includes(id));
      await history.undo(dataset, decisionIds);
      return () =>
        history.store.put(withdrawn.map((parts) => ({ dataset, shelf: "decisions", key: parts.id, parts })));
    },
  });
}
