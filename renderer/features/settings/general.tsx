import { Download, Upload } from "lucide-react";
import { quoteAll } from "../../../shared/basics/wording.ts";
import { layerTitle } from "../../../shared/export/describe.ts";
import { Plan } from "../../../shared/plan/plan.ts";
import { useSettingDraft } from "../../state/drafts.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { Captioned, Labelled, NumberInput } from "../../ui/fields.tsx";
import { useRun } from "../run/current.ts";
import { CollectionPicker, DatasetTags } from "../tags/TagPicker.tsx";
import { loadPlan, savePlan } from "./plan-file.ts";
import { DraftBar, Section } from "./Section.tsx";

export function DatasetSettings() {
  const {
    summary: { dataset },
    plan,
    report,
  } = useRun();
  const draft = useSettingDraft(dataset, "pass mark", plan.passMark);
  const isValid = Plan.shape.passMark.safeParse(draft.value).success;
  return (
    <Section
      title="Scoring"
      about="A run passes from the pass mark on. Tags raise or lower the importance of this dataset's findings."
    >
      <div className="fields">
        <Labelled label="Pass mark, from 0 to 100">
          <NumberInput
            value={draft.value}
            onChange={draft.set}
            placeholder={String(report.passMark)}
            aria-invalid={!isValid}
          />
        </Labelled>
        <Captioned caption="Collection">
          <CollectionPicker dataset={dataset} value={plan.collection} />
        </Captioned>
        <Captioned caption="Tags">
          <DatasetTags dataset={dataset} value={plan.tags ?? []} />
        </Captioned>
      </div>
      {draft.isChanged && (
        <DraftBar
          isValid={isValid}
          onDiscard={draft.discard}
          onApply={() =>
            draft.apply((passMark) => perform({ type: "changeSettings", dataset, settings: { passMark } }))
          }
        >
          This run scores {report.score}.
        </DraftBar>
      )}
    </Section>
  );
}

export function Exemptions() {
  const { exemptions, dataset } = useRun().report;
  if (exemptions.length === 0) return null;
  return (
    <Section
      title="Always accepted"
      about="These kinds of finding cost nothing in these columns, whatever they hold."
    >
      {exemptions.map(({ id, layer, kind, columns, note }) => (
        <div key={id} className="row">
          <p>
            {layerTitle(layer)}: {kind}
            {columns.length > 0 && ` in ${quoteAll(columns)}`} <span className="muted">{note}</span>
          </p>
          <Button look="link" onPress={() => perform({ type: "withdraw", dataset, decisions: [id] })}>
            Withdraw
          </Button>
        </div>
      ))}
    </Section>
  );
}

export function PlanFile() {
  const { summary } = useRun();
  return (
    <Section
      title="Plan"
      about="All settings and rules as one file, for a colleague or the command line. An imported plan replaces them; a contract adds its rules."
    >
      <div className="row">
        <Button icon={Download} onPress={() => attempt(() => savePlan(summary))}>
          Export plan
        </Button>
        <Button icon={Upload} onPress={() => attempt(() => loadPlan(summary))}>
          Import plan
        </Button>
      </div>
    </Section>
  );
}
