import { Download } from "lucide-react";
import { uniqueItems } from "../../../shared/basics/lists.ts";
import { withFilter } from "../../../shared/grid/view.ts";
import { needsAttention } from "../../../shared/scoring/standing.ts";
import { canSkipLines } from "../../../shared/workspace/line-choices.ts";
import { useSlot } from "../../state/drafts.ts";
import { go } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Checkbox } from "../../ui/fields.tsx";
import { markAsTotal } from "../reading/mark-as-total.ts";
import { useRun } from "../run/current.ts";
import { WithoutRows } from "../run/WithoutRows.tsx";
import { saveRows } from "./save-rows.ts";
import { TableView } from "./TableView.tsx";
import { type GridTable, UNFILTERED } from "./table.ts";
import { viewOf } from "./view.ts";

export default function DataTab() {
  const run = useRun();
  const { summary, report, hasRows } = run;
  const remembered = viewOf(run);
  const view = useSlot(remembered) ?? UNFILTERED;
  if (!hasRows) return <WithoutRows />;

  const table: GridTable = {
    id: summary.key,
    version: summary.checkedAt,
    rows: summary.rows,
    columns: report.columns,
    findings: report.findings,
    hasLines: true,
    showFinding: (id) => go({ tab: "findings", picked: [id] }),
    rowAction: canSkipLines(report.source.read)
      ? { title: "This is a total", run: (row) => markAsTotal(run, row) }
      : undefined,
  };
  const flagged = view.filters.find((filter) => filter.kind === "flagged");
  const outstanding = report.findings.filter(needsAttention).map(({ id }) => id);
  const fileName = `${summary.dataset} ${summary.date.slice(0, 10)} rows.csv`;
  return (
    <TableView
      key={table.version}
      table={table}
      view={view}
      onView={remembered.set}
      highlighted={uniqueItems([...(flagged?.findings ?? []), ...outstanding])}
      filters={
        <Checkbox
          value={flagged !== undefined}
          onChange={(isOn) =>
            remembered.set(withFilter(view, { kind: "flagged", findings: outstanding }, isOn))
          }
        >
          Flagged only
        </Checkbox>
      }
      actions={
        <Button look="quiet" icon={Download} onPress={() => saveRows(table.id, view, fileName)}>
          Save as CSV
        </Button>
      }
    />
  );
}
