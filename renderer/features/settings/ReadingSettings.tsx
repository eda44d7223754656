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
  '"': "Double quote",
  "'": "Single quote",
  "": "No quote",
  "\\": "Backslash",
  mdy: "Month first",
  dmy: "Day first",
  ymd: "Year first",
};

/** The plan's own description speaks of an empty text, which is a choice with a name here. */
const READING_FORM = ReadSettings.extend({
  quote: ReadSettings.shape.quote.describe("The quote around a field"),
});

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
        schema={READING_FORM}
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
