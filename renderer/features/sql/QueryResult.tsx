import { CircleSlash, Download, Hourglass, Table2 } from "lucide-react";
import { useState } from "react";
import { TIME_LIMIT } from "../../../shared/engine/connection.ts";
import { TABLE_EXTENSIONS } from "../../../shared/export/table.ts";
import { dayOf } from "../../../shared/workspace/dates.ts";
import { Button } from "../../ui/Button.tsx";
import { Banner, Empty } from "../../ui/messages.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { saveRows } from "../data/save-rows.ts";
import { TableView } from "../data/TableView.tsx";
import { type GridTable, UNFILTERED } from "../data/table.ts";
import { useRun } from "../run/current.ts";
import type { QueryState } from "./query.ts";

export function QueryResult({ query }: { query?: QueryState }) {
  switch (query?.status) {
    case "done":
      return (
        <>
          {query.note && <Banner text={query.note} isWarning />}
          <ResultTable key={query.table.version} table={query.table} />
        </>
      );
    case "running":
      return (
        <Empty
          icon={Hourglass}
          title="The query is running"
          text={`It is stopped after ${TIME_LIMIT.seconds} seconds, or later on a large file.`}
        />
      );
    case "cancelled":
      return <Empty icon={CircleSlash} title="The query was cancelled" text="The file is still open." />;
    case "failed":
      return (
        <div className="pane query-failure" role="alert">
          <Empty title="The query failed" text={query.message} />
        </div>
      );
    default:
      return (
        <Empty
          icon={Table2}
          title="Ask a question of this file"
          text="Run the query above, or write your own. A query only reads: it changes neither the file nor the run."
        />
      );
  }
}

function ResultTable({ table }: { table: GridTable }) {
  const { dataset, date } = useRun().summary;
  const [view, setView] = useState(UNFILTERED);
  const formats = TABLE_EXTENSIONS.map((extension) => ({
    title: extension === "xlsx" ? "Excel" : extension.toUpperCase(),
    run: () => saveRows(table.id, view, `${dataset} ${dayOf(date)} query.${extension}`),
  }));
  const trigger = (
    <Button look="quiet" icon={Download}>
      Save result
    </Button>
  );
  return (
    <TableView
      table={table}
      view={view}
      onView={setView}
      actions={<ActionMenu trigger={trigger} actions={formats} />}
    />
  );
}
