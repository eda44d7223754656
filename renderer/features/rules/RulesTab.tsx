import { Plus, Upload } from "lucide-react";
import { useState } from "react";
import { listRules, tallyOf } from "../../../shared/workspace/rules.ts";
import { useSlot } from "../../state/drafts.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { useStored } from "../../state/queries.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { SearchInput } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { useRun } from "../run/current.ts";
import { loadPlan } from "../settings/plan-file.ts";
import { Section } from "../settings/Section.tsx";
import { AppliedGroups } from "./AppliedGroups.tsx";
import { DatasetEditor } from "./DatasetEditor.tsx";
import { References } from "./References.tsx";
import { RuleTable } from "./RuleTable.tsx";
import { openRuleEditor, ruleDraftOf } from "./rule-draft.ts";
import { useRuleSet } from "./rule-set.ts";
import { ScriptList } from "./Scripts.tsx";
import { Suggestions } from "./Suggestions.tsx";

export default function RulesTab() {
  const { dataset } = useRun().summary;
  const draft = useSlot(ruleDraftOf({ dataset }));
  return draft ? <DatasetEditor draft={draft} /> : <Overview />;
}

function Overview() {
  const run = useRun();
  const { summary, report, plan, isOutOfDate } = run;
  const { dataset } = summary;
  const { scripts } = useRuleSet();
  const { value, error } = useStored(
    ["rules", dataset, summary.checkedAt, isOutOfDate, report.rules, plan],
    async () => {
      const listed = await listRules(workspace, run);
      // A rule that reads the same may count otherwise under another script, reference file or reading.
      return isOutOfDate
        ? { ...listed, rules: listed.rules.map((rule) => ({ ...rule, outcome: undefined })) }
        : listed;
    },
  );
  const { rules = [], fault = error } = value ?? {};
  const [search, setSearch] = useState("");
  const matching = rules.filter(({ rule, sentence }) =>
    [rule.name, sentence, ...rule.tags].join("\n").toLowerCase().includes(search.trim().toLowerCase()),
  );

  return (
    <>
      <div className="toolbar">
        <Button look="primary" icon={Plus} onPress={() => openRuleEditor(dataset, {})}>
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
              <ScriptList columns={report.columns} owner={{ dataset }} scripts={scripts} />
            </Section>
          </>
        )}
      </div>
    </>
  );
}

function Untranslated() {
  const { summary, plan } = useRun();
  if (!plan.untranslated?.length) return null;
  const clear = () =>
    perform({ type: "changeSettings", dataset: summary.dataset, settings: { untranslated: undefined } });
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
