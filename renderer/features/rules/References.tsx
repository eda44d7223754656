import { FilePlus, Trash2 } from "lucide-react";
import { UserError } from "../../../shared/basics/errors.ts";
import { count, quote } from "../../../shared/basics/wording.ts";
import type { WrittenPlan } from "../../../shared/plan/plan.ts";
import { unusedName } from "../../../shared/workspace/drafts.ts";
import { replacing } from "../../../shared/workspace/libraries.ts";
import type { OpenRun } from "../../../shared/workspace/overview.ts";
import {
  MAX_REFERENCE_MEGABYTES,
  type ReferenceTable,
  referencesIn,
  withReferences,
} from "../../../shared/workspace/references.ts";
import { platform } from "../../platform/index.ts";
import { useAnswer } from "../../state/answer.ts";
import { attempt } from "../../state/notices.ts";
import { changePlan, tryOut } from "../../state/runs.ts";
import { useKept, workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import type { FieldProps } from "../../ui/form/form.ts";
import { Choice } from "../../ui/form/inputs.tsx";
import { Flyout } from "../../ui/popovers.tsx";
import { useRun } from "../run/current.ts";
import { ReadingForm } from "../settings/general.tsx";
import { Section } from "../settings/Section.tsx";

const withTable = (name: string, table?: ReferenceTable) => (plan: WrittenPlan) =>
  withReferences(plan, replacing(referencesIn(plan), name, table));

/** Asks for a file, for a new table or the given one. Gives the table's name once the file is kept. */
async function chooseFile({ summary, plan }: OpenRun, given?: ReferenceTable): Promise<string | undefined> {
  const [file] = await platform.pickFiles();
  if (!file) return undefined;
  const tables = referencesIn(plan);
  const sharing = tables.find((table) => table.file === file.name);
  if (given && sharing && given.file !== file.name)
    throw new UserError(
      `${quote(sharing.name)} already has a file called ${quote(file.name)}. Rename this one first.`,
    );
  const stem = file.name.replace(/(?<=.)\.\w+(?:\.gz)?$/, "");
  const { name, read } = given ??
    sharing ?? {
      name: unusedName(
        stem,
        tables.map((table) => table.name),
      ),
    };
  const edit = withTable(name, { name, file: file.name, read });
  return (await changePlan(`Kept a copy of ${quote(file.name)}`, summary, edit, [file])) ? name : undefined;
}

/** The size and columns of a reference table. */
export function useReference(name?: string) {
  const { summary, plan } = useRun();
  const { dataset } = summary;
  const table = referencesIn(plan).find((listed) => listed.name === name);
  const kept = useKept(dataset, () => workspace.references(dataset).listings.all()).value;
  const digest = kept?.find((listing) => listing.name === table?.file)?.digest;
  const answer = useAnswer([table, digest], () =>
    table && digest
      ? tryOut(`Reading ${quote(table.file)}`, dataset, plan, (checker, whole) =>
          checker.describeReference(whole, dataset, table.name),
        )
      : undefined,
  );
  return { ...answer, isMissing: kept !== undefined && digest === undefined };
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
        {referencesIn(run.plan).map((table) => (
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
  const { value: found, error, isMissing } = useReference(name);
  const change = (verb: string, changed?: ReferenceTable) =>
    changePlan(`${verb} ${quote(name)}`, run.summary, withTable(name, changed));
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
            key={JSON.stringify(read)}
            kept={read}
            onApply={(next) => change("Changed the reading of", { ...table, read: next })}
          />
        </div>
      </Flyout>
      <Button look="link" onPress={() => attempt(() => chooseFile(run, table))}>
        {isMissing ? "Choose file" : "Replace"}
      </Button>
      <Button icon={Trash2} aria-label={`Remove ${name}`} onPress={() => change("Removed")} />
    </li>
  );
}
