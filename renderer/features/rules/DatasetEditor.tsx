import { quote } from "../../../shared/basics/wording.ts";
import type { WrittenPlan } from "../../../shared/plan/plan.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import { replacing } from "../../../shared/workspace/libraries.ts";
import { referencesIn } from "../../../shared/workspace/references.ts";
import { go } from "../../state/place.ts";
import { changePlan } from "../../state/runs.ts";
import { useRun } from "../run/current.ts";
import { LiveCount } from "./LiveCount.tsx";
import { ReferenceField, useReference } from "./References.tsx";
import { type Finished, RuleEditor } from "./RuleEditor.tsx";
import { Scripts } from "./Scripts.tsx";

/** The editor for a dataset's own rules, which has the file to try them on. */
export function DatasetEditor({ draft }: { draft: Draft }) {
  const { summary, report, plan } = useRun();
  const { reference } = Object(draft.rule?.list ?? draft.rule);
  const table = useReference(reference).value;
  // Without a reference, a lookup is in this same table.
  const referenceColumns = reference === undefined ? report.columns.map(({ name }) => name) : table?.columns;

  function save({ written, scripts }: Finished) {
    const edit = (kept: WrittenPlan) => ({
      ...kept,
      rules: replacing(kept.rules ?? [], draft.replaces, written),
      scripts: scripts.length > 0 ? scripts : undefined,
    });
    return changePlan(`Saved the rule ${quote(written.name)}`, summary, edit);
  }

  return (
    <RuleEditor
      draft={draft}
      onChange={(next) => go({ draft: next })}
      onSave={save}
      columns={report.columns}
      rules={plan.rules ?? []}
      scripts={Scripts.parse(plan.scripts)}
      choices={{
        reference: referencesIn(plan).map(({ name }) => name),
        referenceColumn: referenceColumns ?? [],
      }}
      formats={{ reference: ReferenceField }}
      preview={(finished) => <LiveCount {...finished} />}
    />
  );
}
