import { ListChecks, Table2 } from "lucide-react";
import { idOf } from "../../../shared/basics/id.ts";
import { sum } from "../../../shared/basics/lists.ts";
import { capitalize, count, percent } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { detailOf, layerTitle } from "../../../shared/export/describe.ts";
import { HOUSEKEEPING_CAP } from "../../../shared/scoring/score.ts";
import { isNote } from "../../../shared/scoring/standing.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import { ruleFor } from "../../../shared/workspace/from-finding.ts";
import { withoutPlanKeys } from "../../../shared/workspace/layer-settings.ts";
import { choiceBehind } from "../../../shared/workspace/readings.ts";
import { go } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Chart } from "../../ui/Chart.tsx";
import { viewOf } from "../data/view.ts";
import { FixFinding, FixProgress } from "../fixes/FixFinding.tsx";
import { Alternatives } from "../reading/Alternatives.tsx";
import { SkippedLines } from "../reading/SkippedLines.tsx";
import { openRuleEditor } from "../rules/rule-draft.ts";
import { useRun } from "../run/current.ts";
import { AffectedRows } from "./AffectedRows.tsx";
import { DuplicateGroups } from "./DuplicateGroups.tsx";
import { Importance } from "./Importance.tsx";
import { RuleTrend } from "./RuleTrend.tsx";

export function FindingDetail({ finding }: { finding: Finding }) {
  const { headline, message, evidence, rows, layer, points, status, decision } = finding;
  const { report } = useRun();
  const choice = choiceBehind(finding, report);
  const example = withoutPlanKeys(message.startsWith(headline) ? detailOf(finding) : message);
  const facts = [
    layerTitle(layer),
    rows > 0 ? `${capitalize(percent(rows / report.source.rows))} of the rows` : [],
    points > 0
      ? `Costs ${count(points, "point")}`
      : isNote(finding)
        ? "A note: it may well be innocent, and costs no points"
        : "No points",
    finding.standing === "housekeeping" && points > 0
      ? `Housekeeping, which takes at most ${HOUSEKEEPING_CAP} in all`
      : [],
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <article className="finding-detail" aria-label="Selected finding" tabIndex={0}>
      <header>
        <h2>{headline}</h2>
        <small>{facts.flat().join(" · ")}</small>
      </header>
      {example && <p>{example}</p>}
      {decision && (
        <p className="decision">
          <strong>
            {capitalize(status)}
            {decision.always && " always"}
          </strong>{" "}
          on {localDate(decision.at)}
          {decision.note && `: ${decision.note}`}
        </p>
      )}
      <FixProgress finding={finding} />
      <div className="finding-actions">
        <FixFinding finding={finding} />
        <ShowInData findings={[finding]} />
        <ToRule finding={finding} />
      </div>
      {choice && <Alternatives choice={choice} />}
      {finding.layer === "source" && finding.kind === "leftOut" && <SkippedLines />}
      {evidence && evidence.kind !== "groups" && <Chart evidence={evidence} label={headline} />}
      {evidence?.kind === "groups" ? (
        <DuplicateGroups finding={finding} evidence={evidence} />
      ) : (
        rows > 0 && <AffectedRows finding={finding} />
      )}
      {finding.rule !== undefined && <RuleTrend name={finding.rule} id={finding.ruleId ?? finding.rule} />}
    </article>
  );
}

export function SeveralFindings({ findings }: { findings: readonly Finding[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <article className="finding-detail" aria-label="Selected findings" tabIndex={0}>
      <header>
        <div>
          <h2>{count(findings.length, "finding")} selected</h2>
          <small>
            {count(sum(findings.map(({ points }) => points)), "point")} together. A decision goes for all of
            them.
          </small>
        </div>
        <ShowInData findings={findings} />
      </header>
      <ul className="stack">
        {findings.map((finding) => (
          <li key={finding.id} className="row">
            <Importance finding={finding} /> {finding.message}
          </li>
        ))}
      </ul>
    </article>
  );
}

function ToRule({ finding }: { finding: Finding }) {
  const {
    summary: { dataset },
    report,
    plan,
  } = useRun();
  const planRule = plan.rules?.find((rule) => idOf(rule) === (finding.ruleId ?? finding.rule));
  const button = (title: string, onPress: () => unknown) => (
    <Button icon={ListChecks} onPress={onPress}>
      {title}
    </Button>
  );
  if (planRule)
    return button("Edit the rule", () =>
      openRuleEditor(dataset, { rule: planRule, replaces: idOf(planRule) }),
    );
  if (finding.layer === "rules") return button("Show the rules", () => go({ tab: "rules" }));
  const rule = ruleFor(finding, report);
  return rule && button("Make this a rule", () => openRuleEditor(dataset, { rule }));
}

function ShowInData({ findings }: { findings: readonly Finding[] }) {
  const ids = findings.filter(({ rows }) => rows > 0).map(({ id }) => id);
  const view = viewOf(useRun());
  function show() {
    view.set({ filters: [{ kind: "flagged", findings: ids }] });
    go({ tab: "data" });
  }
  return (
    ids.length > 0 && (
      <Button icon={Table2} onPress={show}>
        Show in Data
      </Button>
    )
  );
}
