import { ListChecks, Table2 } from "lucide-react";
import { sum } from "../../../shared/basics/lists.ts";
import { capitalize, count, percent } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { layerTitle } from "../../../shared/export/describe.ts";
import { BASE_POINTS } from "../../../shared/scoring/score.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import { ruleFor } from "../../../shared/workspace/from-finding.ts";
import { choiceBehind } from "../../../shared/workspace/readings.ts";
import { go } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Chart } from "../../ui/Chart.tsx";
import { displayDate } from "../../ui/dates.ts";
import { Alternatives } from "../reading/Alternatives.tsx";
import { useRun } from "../run/current.ts";
import { AffectedRows } from "./AffectedRows.tsx";
import { DuplicateGroups } from "./DuplicateGroups.tsx";
import { Importance } from "./Importance.tsx";
import { RuleTrend } from "./RuleTrend.tsx";

export function FindingDetail({ finding }: { finding: Finding }) {
  const { headline, message, evidence, rows, layer, importance, reach, points, status, decision } = finding;
  const { report } = useRun();
  const choice = choiceBehind(finding, report);
  // A message goes on from its headline, which stands right above it.
  const example = message.startsWith(headline)
    ? capitalize(message.slice(headline.length).replace(/^[,.:;]\s*/, ""))
    : message;
  const facts = [
    layerTitle(layer),
    rows > 0 ? `${capitalize(percent(rows / report.source.rows))} of the rows` : [],
    points > 0
      ? `${count(points, "point")}: ${importance} importance (${BASE_POINTS[importance]}) × reach ${reach}`
      : "No points",
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <article className="finding-detail" aria-label="Selected finding" tabIndex={0}>
      <header>
        <h2>{headline}</h2>
        <div className="finding-actions">
          <ToRule finding={finding} />
          <ShowInData findings={[finding]} />
        </div>
        <small>{facts.flat().join(" · ")}</small>
      </header>
      {example && <p>{example}</p>}
      {decision && (
        <p className="decision">
          <strong>
            {capitalize(status)}
            {decision.always && " always"}
          </strong>{" "}
          on {displayDate(decision.at)}
          {decision.note && `: ${decision.note}`}
        </p>
      )}
      {choice && <Alternatives choice={choice} />}
      {evidence && <Chart evidence={evidence} label={headline} />}
      {finding.rule !== undefined && <RuleTrend rule={finding.rule} />}
      {evidence?.kind === "groups" ? (
        <DuplicateGroups finding={finding} evidence={evidence} />
      ) : (
        rows > 0 && <AffectedRows finding={finding} />
      )}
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
  const { report, plan } = useRun();
  const planRule = plan.rules?.find(({ name }) => name === finding.rule);
  const open = (title: string, draft: () => Draft | undefined) => (
    <Button look="quiet" icon={ListChecks} onPress={() => go({ tab: "rules", draft: draft() })}>
      {title}
    </Button>
  );
  if (planRule) return open("Edit the rule", () => ({ rule: planRule, replaces: planRule.name }));
  if (finding.layer === "rules") return open("Show the rules", () => undefined);
  // What is wrong with the file's lines is settled before any rule sees them.
  return finding.layer !== "source" && open("Make this a rule", () => ({ rule: ruleFor(finding, report) }));
}

function ShowInData({ findings }: { findings: readonly Finding[] }) {
  const ids = findings.filter(({ rows }) => rows > 0).map(({ id }) => id);
  const show = () => go({ tab: "data", view: { filters: [{ kind: "flagged", findings: ids }] } });
  return (
    ids.length > 0 && (
      <Button icon={Table2} onPress={show}>
        Show in Data
      </Button>
    )
  );
}
