import { ArrowDown, ArrowUp } from "lucide-react";
import { useState } from "react";
import { capitalize, count, formatNumber } from "../../../shared/basics/wording.ts";
import { statesOf } from "../../../shared/grid/describe.ts";
import { type Filter, filterOn, withFilter } from "../../../shared/grid/view.ts";
import { isoDate } from "../../../shared/parse/calendar.ts";
import { isDated, isNumeric } from "../../../shared/parse/types.ts";
import type { ColumnSummary } from "../../../shared/profile/summary.ts";
import { useComputed } from "../../state/queries.ts";
import { askRows } from "../../state/worker.ts";
import { Button } from "../../ui/Button.tsx";
import { CellText } from "../../ui/CellText.tsx";
import { Checkbox, Labelled, NumberInput, SearchInput } from "../../ui/fields.tsx";
import { useTable } from "./table.ts";

function useFilters() {
  const { view, onView } = useTable();
  return {
    view,
    setFilter: (filter: Filter, isWanted: boolean) => onView(withFilter(view, filter, isWanted)),
  };
}

export function ColumnMenu({ at, column, close }: { at: number; column: ColumnSummary; close(): void }) {
  const table = useTable();
  const { view, setFilter } = useFilters();
  const { type } = column;
  const sort = (isDescending: boolean) => table.onView({ ...view, sort: { column: at, isDescending } });
  return (
    <div className="column-menu">
      <div className="stack">
        <div className="pair">
          <Button icon={ArrowUp} onPress={() => sort(false)}>
            Ascending
          </Button>
          <Button icon={ArrowDown} onPress={() => sort(true)}>
            Descending
          </Button>
        </div>
        <div>
          {statesOf(column, table.rows)
            .filter(([, rows]) => rows > 0)
            .map(([state, rows]) => (
              <Checkbox
                key={state}
                value={filterOn(view, "state", at)?.state === state}
                onChange={(isOn) => setFilter({ kind: "state", column: at, state }, isOn)}
              >
                {capitalize(state)} only <small className="push">{formatNumber(rows)}</small>
              </Checkbox>
            ))}
        </div>
        {(isNumeric(type) || isDated(type)) && <RangeFacet at={at} isDates={isDated(type)} />}
      </div>
      <ValueFacet at={at} />
      {table.columnActions?.(column.name, close)}
    </div>
  );
}

const BOUNDS = [
  { bound: "min", label: "From", clock: "00:00:00.000" },
  { bound: "max", label: "Up to", clock: "23:59:59.999" },
] as const;

function RangeFacet({ at, isDates }: { at: number; isDates: boolean }) {
  const { view, setFilter } = useFilters();
  const range = filterOn(view, "range", at) ?? { kind: "range", column: at };
  function set(bound: "min" | "max", value?: number) {
    const next = { ...range, [bound]: value };
    setFilter(next, (next.min ?? next.max) !== undefined);
  }
  return (
    <div className="pair">
      {BOUNDS.map(({ bound, label, clock }) => (
        <Labelled key={bound} label={label}>
          {isDates ? (
            <input
              type="date"
              max="9999-12-31"
              defaultValue={range[bound] === undefined ? "" : isoDate(range[bound])}
              onChange={({ target }) =>
                set(bound, target.value ? Date.parse(`${target.value}T${clock}Z`) : undefined)
              }
            />
          ) : (
            <NumberInput value={range[bound]} onChange={(value) => set(bound, value)} />
          )}
        </Labelled>
      ))}
    </div>
  );
}

function ValueFacet({ at }: { at: number }) {
  const { id, version } = useTable();
  const { view, setFilter } = useFilters();
  const [search, setSearch] = useState("");
  const { value: facet } = useComputed(["facet", id, version, at, view.filters, view.search, search], () =>
    askRows(id, "facet", view, at, search),
  );
  const chosen = filterOn(view, "values", at)?.values ?? [];
  function toggle(text: string | null, isOn: boolean) {
    const values = isOn ? [...chosen, text] : chosen.filter((other) => other !== text);
    setFilter({ kind: "values", column: at, values }, values.length > 0);
  }
  return (
    <div className="column-values">
      <SearchInput label="Find a value" value={search} onChange={setSearch} />
      <div className="facet">
        {facet?.values.map(({ text, rows }) => (
          <Checkbox
            key={JSON.stringify(text)}
            value={chosen.includes(text)}
            onChange={(isOn) => toggle(text, isOn)}
          >
            <span className="clip">
              <CellText text={text} />
            </span>
            <small className="push">{formatNumber(rows)}</small>
          </Checkbox>
        ))}
        {facet?.values.length === 0 && <small>No value matches.</small>}
        {Boolean(facet?.others) && <small>Search to find {count(facet?.others ?? 0, "rarer value")}.</small>}
      </div>
    </div>
  );
}
