import { ListChecks, Play } from "lucide-react";
import { uniqueItems } from "../../../shared/basics/lists.ts";
import { MAIN_TABLE } from "../../../shared/query/tables.ts";
import { ROW_NUMBER } from "../../../shared/query/text.ts";
import type { DroppedFile } from "../../../shared/workbench/opener.ts";
import { asRuleQuery, firstQuery } from "../../../shared/workspace/query-text.ts";
import { slot, useSlot } from "../../state/drafts.ts";
import { cancelJobs } from "../../state/jobs.ts";
import { useSignal } from "../../state/signal.ts";
import { Button } from "../../ui/Button.tsx";
import CodeEditor from "../../ui/code/CodeEditor.tsx";
import { onSubmitKey } from "../../ui/submit-key.ts";
import { openRuleEditor } from "../rules/rule-draft.ts";
import { useOtherTables } from "../rules/rule-set.ts";
import { useRun } from "../run/current.ts";
import { WithoutRows } from "../run/WithoutRows.tsx";
import { MODIFIER } from "../shell/keys.ts";
import { QueryResult } from "./QueryResult.tsx";
import { lastQuery, runQuery } from "./query.ts";
import "./sql.css";

export default function SqlTab() {
  const { dropped } = useRun();
  return dropped ? <Workbench dropped={dropped} /> : <WithoutRows purpose="to query it" />;
}

function Workbench({ dropped }: { dropped: DroppedFile }) {
  const { summary, report } = useRun();
  const { dataset } = summary;
  const { names: referenceNames, columns: otherColumns } = useOtherTables(() => true);
  const columns = uniqueItems([...report.columns.map(({ name }) => name), ROW_NUMBER, ...otherColumns]);
  const text = slot<string>({ dataset }, "view", "sql");
  const source = useSlot(text) ?? firstQuery(report.columns);
  const query = useSignal(lastQuery);
  const isRunning = query?.status === "running";
  const isEmpty = source.trim() === "";

  const run = () => !isEmpty && runQuery(summary, dropped, source);
  function saveAsRule() {
    const sql = asRuleQuery(source, dataset, [...columns, ...referenceNames]);
    return openRuleEditor(dataset, { rule: { name: "", type: "query", columns: [], sql } });
  }

  return (
    <div className="pane" onKeyDownCapture={onSubmitKey(run)} data-has-cancel={isRunning || undefined}>
      <div className="query">
        <CodeEditor
          language="query"
          label="Query"
          value={source}
          columns={columns}
          tables={uniqueItems([MAIN_TABLE, dataset, ...referenceNames])}
          functions={[]}
          onChange={text.set}
        />
        <div className="row">
          <Button look="primary" icon={Play} isDisabled={isRunning || isEmpty} onPress={run}>
            Run
          </Button>
          {isRunning ? <Button onPress={cancelJobs}>Cancel</Button> : <kbd>{MODIFIER}+Enter</kbd>}
          <small className="push">
            This file is <code>{MAIN_TABLE}</code>, and a row's number is <code>{ROW_NUMBER}</code>.
            Ctrl+Space lists names.
          </small>
          <Button look="quiet" icon={ListChecks} isDisabled={isEmpty} onPress={saveAsRule}>
            Save as rule
          </Button>
        </div>
      </div>
      <QueryResult query={query?.run === summary.key ? query : undefined} />
    </div>
  );
}
