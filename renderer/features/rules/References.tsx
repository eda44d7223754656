import { FilePlus, Trash2 } from "lucide-react";
import { count } from "../../../shared/basics/wording.ts";
import { listReferences, type ReferenceTable } from "../../../shared/rules/references.ts";
import { referenceNameFor } from "../../../shared/workspace/commands/resources.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { MAX_REFERENCE_MEGABYTES } from "../../../shared/workspace/references.ts";
import { platform } from "../../platform/index.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import type { FieldProps } from "../../ui/form/form.ts";
import { Choice } from "../../ui/form/inputs.tsx";
import { Flyout } from "../../ui/popovers.tsx";
import { useRun } from "../run/current.ts";
import { ReadingForm } from "../settings/ReadingSettings.tsx";
import { Section } from "../settings/Section.tsx";
import { useReferenceSizes } from "./rule-set.ts";

/** Asks for a file, for a new table or the given one. Gives the table's name once the file is kept. */
async function chooseFile({ summary, plan }: OpenRun, given?: ReferenceTable): Promise<string | undefined> {
  const [file] = await platform.pickFiles();
  if (!file) return undefined;
  const name = given?.name ?? referenceNameFor(file.name, listReferences(plan.references));
  const isSaved = await perform({ type: "saveReference", dataset: summary.dataset, name: given?.name, file });
  return isSaved ? name : undefined;
}

export function ReferenceField(props: FieldProps) {
  const run = useRun();
  const add = async () => props.onChange((await chooseFile(run)) ?? props.value);
  return (
    <div className="with-button">
      <Choice {...(props as FieldProps<string>)} />
      <Button icon={FilePlus} onPress={() => attempt(add)}>
        Add a file
      </Button>
    </div>
  );
}

export function References() {
  const run = useRun();
  return (
    <Section
      title="Reference files"
      about={`Tables that rules look values up in. A copy of each, up to ${MAX_REFERENCE_MEGABYTES} MB, is kept with this dataset.`}
    >
      <ul className="lines">
        {listReferences(run.plan.references).map((table) => (
          <Reference key={table.name} table={table} />
        ))}
      </ul>
      <div>
        <Button icon={FilePlus} onPress={() => attempt(() => chooseFile(run))}>
          Add a file
        </Button>
      </div>
    </Section>
  );
}

function Reference({ table }: { table: ReferenceTable }) {
  const run = useRun();
  const { name, file, read } = table;
  const { dataset } = run.summary;
  const { value: [found] = [], error, isMissing } = useReferenceSizes([table]);
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <small>
          {[file, found ? [count(found.rows, "row"), count(found.columns.length, "column")] : []]
            .flat()
            .join(" · ")}
        </small>
        {(isMissing || error) && (
          <small className="fail">{error ?? "The workspace does not have this file yet."}</small>
        )}
      </div>
      <Flyout
        label={`Reading of ${name}`}
        placement="bottom end"
        trigger={<Button look="link">Reading</Button>}
      >
        <div className="stack reference-reading">
          <ReadingForm
            name={`reading of ${name}`}
            stored={read}
            onApply={(next) => perform({ type: "saveReference", dataset, name, read: next })}
          />
        </div>
      </Flyout>
      <Button look="link" onPress={() => attempt(() => chooseFile(run, table))}>
        {isMissing ? "Choose file" : "Replace"}
      </Button>
      <Button
        icon={Trash2}
        aria-label={`Remove ${name}`}
        onPress={() => perform({ type: "removeReference", dataset, name })}
      />
    </li>
  );
}
