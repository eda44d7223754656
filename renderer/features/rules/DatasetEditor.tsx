import { MAIN_TABLE } from "../../../shared/query/tables.ts";
import type { Draft } from "../../../shared/workspace/drafts.ts";
import { useRun } from "../run/current.ts";
import { LiveCount } from "./LiveCount.tsx";
import { ReferenceField } from "./References.tsx";
import { RuleEditor } from "./RuleEditor.tsx";
import { useOtherTables, useRuleSet } from "./rule-set.ts";

/** The editor for a dataset's own rules, which has the file to try them on. */
export function DatasetEditor({ draft }: { draft: Draft }) {
  const { summary, report } = useRun();
  const { rules, scripts } = useRuleSet();
  const { reference } = Object(draft.rule?.list ?? draft.rule);
  const isQuery = draft.rule?.type === "query";
  const { names, columns: otherColumns } = useOtherTables((name) => isQuery || name === reference);
  const columns = report.columns.map(({ name }) => name);
  return (
    <RuleEditor
      owner={{ dataset: summary.dataset }}
      draft={draft}
      columns={report.columns}
      rules={rules}
      scripts={scripts}
      choices={{
        reference: names,
        // Without a reference, a lookup is in this same table.
        referenceColumn: reference === undefined && !isQuery ? columns : otherColumns,
        table: [MAIN_TABLE, ...names],
      }}
      formats={{ reference: ReferenceField }}
      preview={(finished) => <LiveCount {...finished} />}
    />
  );
}
