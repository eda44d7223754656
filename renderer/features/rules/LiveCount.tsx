import { placingOf } from "../../../shared/workbench/intake.ts";
import type { Finished } from "../../../shared/workspace/rule-editing.ts";
import { describeTrial, withoutDemand } from "../../../shared/workspace/rule-editing.ts";
import { tryOut } from "../../state/jobs.ts";
import { useComputed } from "../../state/queries.ts";
import { Chart } from "../../ui/Chart.tsx";
import { useSettled } from "../../ui/settled.ts";
import { ExcerptTable } from "../findings/ExcerptTable.tsx";
import { useRun } from "../run/current.ts";
import { LocateButton } from "../run/WithoutRows.tsx";
import { RuleStatus } from "./RuleStatus.tsx";

/** What a rule finds in the whole file, as it is being written. */
export function LiveCount({ written, scripts }: Finished) {
  const run = useRun();
  const { summary, plan, dropped } = run;
  const asked = JSON.stringify({ ...plan, rules: [written], scripts });
  const tried = useSettled(asked);
  const {
    value: trial,
    error,
    isStale,
  } = useComputed(
    ["rule trial", tried, summary.key, summary.checkedAt, dropped?.id],
    (abandoned) =>
      dropped &&
      tryOut("Trying the rule", abandoned, (checker) =>
        checker.tryRule(dropped, placingOf(run, JSON.parse(tried))),
      ),
  );
  if (!dropped)
    return (
      <>
        <p className="muted">
          This run's file is not open, so no rows can be counted. The rule will hold from the next file on.
        </p>
        <div>
          <LocateButton />
        </div>
      </>
    );
  const { outcome, explanation, examples, evidence } = trial ?? {};
  return (
    <div className="stack" aria-busy={isStale || tried !== asked}>
      <div role="status" className="stack">
        {error && <p className="fail">{error}</p>}
        {!trial && !error && <p className="muted">{isStale ? "Counting…" : "No count was made."}</p>}
        {outcome && (
          <strong className="row">
            <RuleStatus outcome={outcome} /> {describeTrial(outcome)}
          </strong>
        )}
        {outcome && explanation && !examples?.rows.length && (
          <p className={outcome.status === "error" ? "fail" : ""}>
            {withoutDemand(explanation, outcome.sentence)}
          </p>
        )}
      </div>
      {evidence?.kind === "table" && <Chart evidence={evidence} label="What the rule found" />}
      {evidence?.kind === "table" && Boolean(examples?.rows.length) && <h3>Flagged rows</h3>}
      {examples && examples.rows.length > 0 && <ExcerptTable label="Failing rows" {...examples} />}
    </div>
  );
}
