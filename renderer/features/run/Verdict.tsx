import { GitCompareArrows } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { describeChanges } from "../../../shared/changes/describe.ts";
import { reasonOf } from "../../../shared/export/reason.ts";
import { go } from "../../state/place.ts";
import { Outcome } from "../../ui/Outcome.tsx";
import { Flyout } from "../../ui/popovers.tsx";
import { AsFixed } from "../fixes/AsFixed.tsx";
import { Arithmetic } from "./Arithmetic.tsx";
import { useRun } from "./current.ts";

/** Is it fit to load, why, and what changed? The score comes last. */
export function Verdict() {
  const { report, runs } = useRun();

  const reason = reasonOf(report);
  const hasEarlier = runs.some(({ date }) => date < report.date);
  const changes = report.changes ? describeChanges(report.changes) : hasEarlier && "Rows not compared";
  return (
    <div className="verdict">
      <strong>
        <Outcome passed={report.passed} text={report.verdict} />
      </strong>
      {reason && (
        <span className="clip reason" title={reason}>
          {reason}
        </span>
      )}
      {changes && (
        <AriaButton className="what-changed row" onPress={() => go({ tab: "changes" })}>
          <GitCompareArrows size={16} />
          <span className="clip">{changes}</span>
        </AriaButton>
      )}
      <Flyout
        label="How the score comes about"
        placement="bottom end"
        trigger={
          <AriaButton className="score push" aria-label={`Score ${report.score}. ${report.verdict}`}>
            <span className="muted">Score</span> <strong>{report.score}</strong>
          </AriaButton>
        }
      >
        <Arithmetic report={report} />
      </Flyout>
      <AsFixed />
    </div>
  );
}
