import { Ellipsis, Pencil } from "lucide-react";
import { useState } from "react";
import { idOf } from "../../../shared/basics/id.ts";
import { formatNumber } from "../../../shared/basics/wording.ts";
import { typeOf } from "../../../shared/rules/catalogue/index.ts";
import { isOnRows } from "../../../shared/rules/definition.ts";
import { asNewRule } from "../../../shared/workspace/rule-set.ts";
import type { RuleListing } from "../../../shared/workspace/rules.ts";
import { perform } from "../../state/perform.ts";
import { go, goToFinding } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { copyToGroup } from "../libraries/CopyDialog.tsx";
import { useRun } from "../run/current.ts";
import { RuleStatus } from "./RuleStatus.tsx";
import { openRuleEditor } from "./rule-draft.ts";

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
  const { report, isRechecking } = useRun();
  const finding = report.findings.find((candidate) => outcome && candidate.rule === rule.name);
  const isCounted = outcome && outcome.status !== "error";
  const judgesRows = isOnRows(typeOf(rule));
  const failed = isCounted && (judgesRows ? formatNumber(outcome.failed) : outcome.failed > 0 && "Table");
  const notes = [rule.origin === "inferred" ? "Suggested" : [], rule.tags].flat();
  return (
    <tr>
      <td>
        <RuleStatus outcome={outcome} isChecking={isRechecking} isSpelt />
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
            onPress={() => goToFinding(finding.id)}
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

  const [owner, id] = [{ dataset: summary.dataset }, idOf(written)];
  return (
    <div className="actions">
      <Button
        icon={Pencil}
        aria-label={`Edit ${name}`}
        onPress={() => openRuleEditor(owner.dataset, { rule: written, replaces: id })}
      />
      <ActionMenu
        trigger={<Button icon={Ellipsis} aria-label={`More for ${name}`} />}
        actions={[
          {
            title: "Duplicate",
            run: () =>
              openRuleEditor(owner.dataset, {
                rule: asNewRule({ ...written, id: undefined }, plan.rules ?? []),
              }),
          },
          { title: "Copy to a library…", run: () => copyToGroup(rule, owner, report.columns) },
          { title: "Delete", run: () => perform({ type: "deleteRule", owner, id }) },
        ]}
      />
    </div>
  );
}
