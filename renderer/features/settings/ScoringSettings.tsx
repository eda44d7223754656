import { Plan } from "../../../shared/plan/plan.ts";
import { perform } from "../../state/perform.ts";
import { useSettingDraft } from "../../state/setting-draft.ts";
import { Captioned, Labelled, NumberInput } from "../../ui/fields.tsx";
import { useRun } from "../run/current.ts";
import { CollectionPicker, DatasetTags } from "../tags/TagPicker.tsx";
import { DraftBar } from "./DraftBar.tsx";
import { Section } from "./Section.tsx";

export function ScoringSettings() {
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
