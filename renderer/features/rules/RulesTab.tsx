import { Plus, Upload } from "lucide-react";
import { useState } from "react";
import { countBy } from "../../../shared/basics/lists.ts";
import { formatNumber, quoteAll } from "../../../shared/basics/wording.ts";
import { listRules, type RuleListing } from "../../../shared/workspace/rules.ts";
import { attempt } from "../../state/notices.ts";
import { go, place } from "../../state/place.ts";
import { changePlan } from "../../state/runs.ts";
import { useSignal } from "../../state/signal.ts";
import { useKept, workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { SearchInput } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { useRun } from "../run/current.ts";
import { LocateButton } from "../run/WithoutRows.tsx";
import { loadPlan } from "../settings/plan-file.ts";
import { Section } from "../settings/Section.tsx";
import { AppliedGroups } from "./AppliedGroups.tsx";
import { DatasetEditor } from "./DatasetEditor.tsx";
import { References } from "./References.tsx";
import { RuleTable } from "./RuleTable.tsx";
import { ScriptList, Scripts } from "./Scripts.tsx";
import { Suggestions } from "./Suggestions.tsx";

export default function RulesTab() {
  const { draft } = useSignal(place);
  return draft ? <DatasetEditor draft={draft} /> : <Overview />;
}

function Overview() {
  const run = useRun();
  const { summary, report, plan, delivery } = run;
  const { value, error } = useKept([summary.checkedAt, report.rules, plan], () => listRules(workspace, run));
  const { rules = [], changedLibraries = [], fault = error } = value ?? {};
  const [search, setSearch] = useState("");
  const matching = rules.filter(({ rule, sentence }) =>
    [rule.name, sentence, ...rule.tags].join("\n").toLowerCase().includes(search.trim().toLowerCase()),
  );
  const isBehind = changedLibraries.length > 0 || rules.some(({ outcome }) => !outcome);
  const changed = changedLibraries.length > 0 ? quoteAll(changedLibraries) : "The rules";

  return (
    <>
      <div className="toolbar">
        <Button look="primary" icon={Plus} onPress={() => go({ draft: {} })}>
          Add rule
        </Button>
        <Button look="quiet" icon={Upload} onPress={() => attempt(() => loadPlan(summary))}>
          Import a contract
        </Button>
        <span className="push muted">{tallyOf(matching)}</span>
        {rules.length > 0 && <SearchInput label="Find a rule" value={search} onChange={setSearch} />}
      </div>
      {fault && <Banner text={fault} />}
      <div className="page settings">
        {isBehind && (
          <div className="row aside">
            <p>{changed} changed after this run was checked.</p>
            {delivery ? (
              <Button onPress={() => changePlan("Checked again", summary, (kept) => kept)}>
                Check again
              </Button>
            ) : (
              <LocateButton />
            )}
          </div>
        )}
        <Untranslated />
        {value && (
          <>
            <section className="own-rules">
              {rules.length > 0 ? (
                <RuleTable rules={matching} />
              ) : (
                <p className="no-rules muted">
                  No rules yet. A rule says what must hold in every file of this dataset: add one, or adopt a
                  suggestion.
                </p>
              )}
            </section>
            <Suggestions />
            <AppliedGroups />
            <References />
            <Section
              title="Scripts"
              about="JavaScript functions that rules and expressions can call. They see only their arguments."
            >
              <ScriptList
                columns={report.columns}
                value={Scripts.parse(plan.scripts)}
                onChange={(scripts) =>
                  changePlan("Changed the scripts", summary, (kept) => ({ ...kept, scripts }))
                }
              />
            </Section>
          </>
        )}
      </div>
    </>
  );
}

const STATUS_WORDS = { failed: "failed", error: "in error", passed: "passed" };

const tallyOf = (rules: readonly RuleListing[]) =>
  [...countBy(rules, ({ outcome }) => (outcome ? STATUS_WORDS[outcome.status] : "not checked"))]
    .map(([status, amount]) => `${formatNumber(amount)} ${status}`)
    .join(" · ");

function Untranslated() {
  const { summary, plan } = useRun();
  if (!plan.untranslated?.length) return null;
  const clear = () =>
    changePlan("Cleared the list", summary, (kept) => ({ ...kept, untranslated: undefined }));
  return (
    <Section
      title="Not translated"
      about="The contract demands these too, and no rule checks them. Reports say so until the list is cleared."
    >
      <ul className="lines">
        {[...new Set(plan.untranslated)].map((demand) => (
          <li key={demand}>
            <bdi>{demand}</bdi>
          </li>
        ))}
      </ul>
      <div>
        <Button onPress={clear}>Clear the list</Button>
      </div>
    </Section>
  );
}
