import { ReadSettings } from "../../../shared/read/settings.ts";
import { perform } from "../../state/perform.ts";
import { useSettingDraft } from "../../state/setting-draft.ts";
import { SchemaForm } from "../../ui/form/SchemaForm.tsx";
import { useRun } from "../run/current.ts";
import { DraftBar } from "./DraftBar.tsx";
import { Section } from "./Section.tsx";

const READING_TITLES = {
  ".": "Point",
  ",": "Comma",
  mdy: "Month first",
  dmy: "Day first",
  ymd: "Year first",
};

export function ReadingSettings() {
  const { summary, plan } = useRun();
  return (
    <Section
      title="Reading"
      about="Corrections that hold for every file of this dataset. What is not set is decided from each file."
    >
      <ReadingForm
        name="reading"
        stored={plan.read}
        onApply={(read) => perform({ type: "changeSettings", dataset: summary.dataset, settings: { read } })}
      />
    </Section>
  );
}

interface ReadingProps {
  /** Tells its draft from the dataset's others. */
  name: string;
  stored?: ReadSettings;
  onApply(read: ReadSettings): Promise<boolean>;
}

export function ReadingForm({ name, stored = {}, onApply }: ReadingProps) {
  const draft = useSettingDraft(useRun().summary.dataset, name, stored);
  return (
    <>
      <SchemaForm
        schema={ReadSettings}
        label="Reading"
        columns={[]}
        titles={READING_TITLES}
        value={draft.value}
        onChange={draft.set}
      />
      {draft.isChanged && (
        <DraftBar
          isValid={ReadSettings.safeParse(draft.value).success}
          onDiscard={draft.discard}
          onApply={() => draft.apply(onApply)}
        />
      )}
    </>
  );
}
