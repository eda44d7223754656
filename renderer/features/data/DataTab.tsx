import { Download } from "lucide-react";
import { uniqueItems } from "../../../shared/basics/lists.ts";
import { type View, withFilter } from "../../../shared/grid/view.ts";
import { needsAttention } from "../../../shared/scoring/standing.ts";
import { dayOf } from "../../../shared/workspace/dates.ts";
import { canSkipLines } from "../../../shared/workspace/line-choices.ts";
import { slot, useSlot } from "../../state/drafts.ts";
import { attempt } from "../../state/notices.ts";
import { goToFinding } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Checkbox, Segments } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { ColumnActions } from "../fixes/ColumnActions.tsx";
import { editCell } from "../fixes/EditDialog.tsx";
import { FindDuplicates } from "../fixes/FindDuplicates.tsx";
import { useFixer, useFixing } from "../fixes/fixing.ts";
import { markAsTotal } from "../reading/mark-as-total.ts";
import { useRun } from "../run/current.ts";
import { WithoutRows } from "../run/WithoutRows.tsx";
import { saveRows } from "./save-rows.ts";
import { TableView } from "./TableView.tsx";
import { type GridTable, UNFILTERED } from "./table.ts";
import { viewOf } from "./view.ts";

const VERSIONS = [
  ["received", "As received"],
  ["fixed", "As fixed"],
] as const;

export default function DataTab() {
  const run = useRun();
  const { summary, report, hasRows } = run;
  const fixing = useFixing();
  const hasSteps = Boolean(fixing?.steps.length);
  const receivedSlot = viewOf(run);
  const { showsFixed = false, ...receivedView } = useSlot(receivedSlot) ?? { ...UNFILTERED };
  const isAsked = showsFixed && hasSteps;
  const { value, error, isStale } = useFixer("show", isAsked ? fixing : undefined);
  const fixed = isAsked ? value : undefined;
  const names = (fixed ?? report).columns.map(({ name }) => name);
  const layout = (fixed ?? report).columns.map(({ name, type }) => [name, type]);
  const fixedSlot = slot<View>({ dataset: summary.dataset }, "view", "fixed", summary.key, layout);
  const fixedView = useSlot(fixedSlot) ?? UNFILTERED;
  if (!hasRows) return <WithoutRows />;

  const show = (isFixed: boolean) => receivedSlot.set({ ...receivedView, showsFixed: isFixed });
  const showResult = (isStored?: boolean) => isStored && show(true);
  // Until the fixed rows arrive, a position on screen is not one in the table that the steps give.
  const actions: Pick<GridTable, "editCell" | "columnActions"> | undefined = fixing && {
    editCell: (row, column) =>
      isStale ||
      attempt(async () => showResult(await editCell(fixing, { row, column, isFixed: fixed !== undefined }))),
    columnActions: (column, closeMenu) => (
      <ColumnActions fixing={fixing} column={column} onStart={closeMenu} onEnd={showResult} />
    ),
  };
  const table: GridTable = fixed
    ? {
        ...fixed,
        ...actions,
        version: fixed.id,
        findings: changesIn(names),
        hasLines: true,
        marksChanges: true,
      }
    : {
        ...actions,
        id: summary.key,
        version: summary.checkedAt,
        rows: summary.rows,
        columns: report.columns,
        findings: report.findings,
        hasLines: true,
        showFinding: goToFinding,
        rowAction: canSkipLines(report.source.read)
          ? { title: "This is a total", run: (row) => markAsTotal(run, row) }
          : undefined,
      };
  const [stored, store] = fixed ? [fixedView, fixedSlot.set] : [receivedView, receivedSlot.set];
  const marked = fixed ? names : report.findings.filter(needsAttention).map(({ id }) => id);
  // “Flagged only” is stored without its findings, so that it follows later decisions.
  const view = withFlagged(stored, (findings) => (findings.length === 0 ? marked : findings));
  const setView = (next: View) =>
    store(withFlagged(next, (findings) => (findings === marked ? [] : findings)));
  const flagged = view.filters.find((filter) => filter.kind === "flagged");
  const fileName = `${summary.dataset} ${dayOf(summary.date)} ${fixed ? "fixed " : ""}rows.csv`;
  return (
    <>
      {error && <Banner text={error} />}
      <TableView
        key={JSON.stringify([summary.checkedAt, names])}
        table={table}
        view={view}
        onView={setView}
        highlighted={uniqueItems([...(flagged?.findings ?? []), ...marked])}
        filters={
          <>
            {hasSteps && (
              <Segments
                label="Version"
                options={VERSIONS}
                value={isAsked ? "fixed" : "received"}
                onChange={(version) => show(version === "fixed")}
              />
            )}
            <Checkbox
              value={flagged !== undefined}
              onChange={(isOn) => setView(withFilter(view, { kind: "flagged", findings: marked }, isOn))}
            >
              {fixed ? "Changed only" : "Flagged only"}
            </Checkbox>
          </>
        }
        actions={
          <>
            <FindDuplicates look="quiet" />
            <Button look="quiet" icon={Download} onPress={() => saveRows(table.id, view, fileName)}>
              Save as CSV
            </Button>
          </>
        }
      />
    </>
  );
}

/** The worker files a column's changed cells under its name. */
const changesIn = (names: readonly string[]) =>
  names.map((name) => ({ id: name, headline: "Changed rows", columns: [name] }));

const withFlagged = (view: View, change: (findings: string[]) => string[]): View => ({
  ...view,
  filters: view.filters.map((filter) =>
    filter.kind === "flagged" ? { ...filter, findings: change(filter.findings) } : filter,
  ),
});
