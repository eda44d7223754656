import { Ellipsis, Pencil } from "lucide-react";
import { useState } from "react";
import { formatNumber, quote } from "../../../shared/basics/wording.ts";
import type { WrittenPlan } from "../../../shared/plan/plan.ts";
import { typeOf } from "../../../shared/rules/catalogue/index.ts";
import { unusedName } from "../../../shared/workspace/drafts.ts";
import { replacing } from "../../../shared/workspace/libraries.ts";
import type { RuleListing } from "../../../shared/workspace/rules.ts";
import { go } from "../../state/place.ts";
import { changePlan } from "../../state/runs.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { copyToGroup } from "../libraries/CopyDialog.tsx";
import { useRun } from "../run/current.ts";
import { RuleStatus } from "./RuleStatus.tsx";
import { Scripts } from "./Scripts.tsx";

const ROWS_AT_A_TIME = 50;

export function RuleTable({ rules }: { rules: readonly RuleListing[] }) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const folded = rules.length - shown;
  return (
    <>
      <table className="table rule-table" aria-label="Rules">
        <thead>
          <tr>
            <th scope="col" className="narrow">
              Status
            </th>
            <th scope="col">Rule</th>
            {["Failed", "Checked", "Weight"].map((title) => (
              <th key={title} scope="col" className="number narrow">
                {title}
              </th>
            ))}
            <th scope="col" className="narrow">
              <span className="unseen">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {rules.slice(0, shown).map((listing) => (
            <RuleRow key={listing.rule.name} {...listing} />
          ))}
        </tbody>
      </table>
      {folded > 0 && (
        <Button look="link" onPress={() => setShown(shown + ROWS_AT_A_TIME)}>
          Show {formatNumber(Math.min(folded, ROWS_AT_A_TIME))} more of {formatNumber(rules.length)}
        </Button>
      )}
    </>
  );
}

function RuleRow(listing: RuleListing) {
  const { rule, sentence, outcome } = listing;
  const finding = useRun().report.findings.find((candidate) => outcome && candidate.rule === rule.name);
  const isCounted = outcome && outcome.status !== "error";
  const judgesRows = "rows" in typeOf(rule);
  const failed = isCounted && (judgesRows ? formatNumber(outcome.failed) : outcome.failed > 0 && "Table");
  const notes = [rule.origin === "inferred" ? "Suggested" : [], rule.tags].flat();
  return (
    <tr>
      <td>
        <RuleStatus outcome={outcome} isSpelt />
      </td>
      <td className="wording">
        <bdi>{sentence}</bdi>
        <small>{[rule.name, ...notes].join(" · ")}</small>
        {outcome?.message && <small className="fail">{outcome.message}</small>}
      </td>
      <td className="number">
        {finding && failed ? (
          <Button
            look="link"
            aria-label={`${failed} failed: show the finding of ${rule.name}`}
            onPress={() => go({ tab: "findings", picked: [finding.id] })}
          >
            {failed}
          </Button>
        ) : (
          failed
        )}
      </td>
      <td className="number muted">{isCounted && (judgesRows ? formatNumber(outcome.checked) : "Table")}</td>
      <td className="number muted">{outcome?.weight}</td>
      <td>
        <Actions {...listing} />
      </td>
    </tr>
  );
}

function Actions({ rule, isOwn }: RuleListing) {
  const { summary, report, plan } = useRun();
  const { name } = rule;
  const written = plan.rules?.find((planRule) => planRule.name.trim() === name);
  if (!isOwn || !written)
    return (
      <Button
        icon={Pencil}
        aria-label={`Edit ${name} in its library`}
        onPress={() => go({ screen: "libraries" })}
      />
    );

  const names = plan.rules?.map((planRule) => planRule.name) ?? [];
  const without = (kept: WrittenPlan) => ({ ...kept, rules: replacing(kept.rules ?? [], written.name) });
  const asGroup = () => ({
    name: summary.dataset,
    placeholders: Object.fromEntries(report.columns.map((column) => [column.name, column.type])),
    scripts: Scripts.parse(plan.scripts),
    rules: [],
  });
  return (
    <div className="actions">
      <Button
        icon={Pencil}
        aria-label={`Edit ${name}`}
        onPress={() => go({ draft: { rule: written, replaces: written.name } })}
      />
      <ActionMenu
        trigger={<Button icon={Ellipsis} aria-label={`More for ${name}`} />}
        actions={[
          {
            title: "Duplicate",
            run: () => go({ draft: { rule: { ...written, name: unusedName(name, names) } } }),
          },
          { title: "Copy to a library…", run: () => copyToGroup(rule, asGroup()) },
          { title: "Delete", run: () => changePlan(`Deleted the rule ${quote(name)}`, summary, without) },
        ]}
      />
    </div>
  );
}
