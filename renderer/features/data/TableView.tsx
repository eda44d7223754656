import type { ReactNode } from "react";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import { describeFilter } from "../../../shared/grid/describe.ts";
import { type View, withFilter } from "../../../shared/grid/view.ts";
import { useComputed } from "../../state/queries.ts";
import { askRows } from "../../state/worker.ts";
import { Button } from "../../ui/Button.tsx";
import { Chip } from "../../ui/Chip.tsx";
import { SearchInput } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { useSettled } from "../../ui/settled.ts";
import { Grid } from "./Grid.tsx";
import { type GridTable, isProfiled, TableContext, UNFILTERED } from "./table.ts";
import "./data.css";

interface Props {
  table: GridTable;
  view: View;
  onView(view: View): void;
  /** The findings whose cells are marked. */
  highlighted?: readonly string[];
  /** For the toolbar: beside the search, and at its end. */
  filters?: ReactNode;
  actions?: ReactNode;
}

/** A table's grid, under its search, its filters and its count of rows. */
export function TableView({ table, view: asked, onView, highlighted = [], filters, actions }: Props) {
  const { id, version, rows, columns, findings } = table;
  const view = { ...asked, search: useSettled(asked.search) };
  const {
    value: counted,
    error,
    isStale,
  } = useComputed(["count", id, version, view], async () => ({
    view,
    rows: await askRows(id, "count", view),
  }));

  const isFiltering = counted !== undefined && (isStale || view.search !== asked.search);
  return (
    <TableContext value={{ ...table, view: asked, onView }}>
      <div className="pane table-view" aria-busy={isFiltering}>
        <div className="toolbar wrap">
          <SearchInput
            label="Search all cells"
            value={asked.search ?? ""}
            onChange={(search) => onView({ ...asked, search })}
          />
          {filters}
          {columns.every(isProfiled) &&
            asked.filters.map((filter) => (
              <Chip
                key={JSON.stringify(filter)}
                text={describeFilter(filter, columns, findings)}
                onRemove={() => onView(withFilter(asked, filter, false))}
              />
            ))}
          {asked.sort && (
            <Chip
              text={`Sorted by ${columns[asked.sort.column]?.name}`}
              onRemove={() => onView({ ...asked, sort: undefined })}
            />
          )}
          <span className="push muted" role="status">
            {counted && counted.rows < rows && `${formatNumber(counted.rows)} of `}
            {count(rows, "row")}
          </span>
          {actions}
        </div>
        {error && <Banner text={error} />}
        {counted && (
          <Grid view={counted.view} rows={counted.rows} highlighted={highlighted}>
            {counted.rows === 0 && (
              <div className="empty no-rows">
                <h2>{rows === 0 ? "There are no rows" : "No row matches"}</h2>
                {rows > 0 && <Button onPress={() => onView(UNFILTERED)}>Clear the filters</Button>}
              </div>
            )}
          </Grid>
        )}
      </div>
    </TableContext>
  );
}
