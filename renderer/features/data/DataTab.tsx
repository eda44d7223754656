import { Download } from "lucide-react";
import { useState } from "react";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import { describeFilter } from "../../../shared/grid/describe.ts";
import { type View, withFilter } from "../../../shared/grid/view.ts";
import { useAnswer, useSettled } from "../../state/answer.ts";
import { saveFile } from "../../state/files.ts";
import { attempt } from "../../state/notices.ts";
import { go, place, UNFILTERED } from "../../state/place.ts";
import { useSignal } from "../../state/signal.ts";
import { askRows } from "../../state/worker.ts";
import { Button } from "../../ui/Button.tsx";
import { Chip } from "../../ui/Chip.tsx";
import { Checkbox, SearchInput } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { isStanding } from "../findings/review.ts";
import { useRun } from "../run/current.ts";
import { WithoutRows } from "../run/WithoutRows.tsx";
import { Grid } from "./Grid.tsx";
import "./data.css";

const setView = (view: View) => go({ view });

export default function DataTab() {
  const { hasRows, summary } = useRun();
  return hasRows ? <Data key={summary.checkedAt} /> : <WithoutRows />;
}

function Data() {
  const { summary, report } = useRun();
  const { view: asked } = useSignal(place);
  const [search, setSearch] = useState("");
  const view = { ...asked, search: useSettled(search) };
  const { value: counted, error } = useAnswer(view, async () => ({
    view,
    rows: await askRows(summary.key, "count", view),
  }));

  const flagged = asked.filters.find((filter) => filter.kind === "flagged");
  const standing = report.findings.filter(isStanding).map(({ id }) => id);
  const clear = () => {
    setView(UNFILTERED);
    setSearch("");
  };
  async function saveView() {
    const content = await askRows(summary.key, "csv", view);
    await saveFile(new File([content], `${summary.dataset} ${summary.date.slice(0, 10)} rows.csv`, content));
  }

  return (
    <>
      <div className="toolbar wrap">
        <SearchInput label="Search all cells" value={search} onChange={setSearch} />
        <Checkbox
          value={flagged !== undefined}
          onChange={(isOn) => setView(withFilter(asked, { kind: "flagged", findings: standing }, isOn))}
        >
          Flagged only
        </Checkbox>
        {asked.filters.map((filter) => (
          <Chip
            key={JSON.stringify(filter)}
            text={describeFilter(filter, report.columns, report.findings)}
            onRemove={() => setView(withFilter(asked, filter, false))}
          />
        ))}
        {asked.sort && (
          <Chip
            text={`Sorted by ${report.columns[asked.sort.column].name}`}
            onRemove={() => setView({ ...asked, sort: undefined })}
          />
        )}
        <span className="push muted" role="status">
          {counted && counted.rows < summary.rows && `${formatNumber(counted.rows)} of `}
          {count(summary.rows, "row")}
        </span>
        <Button look="quiet" icon={Download} onPress={() => attempt(saveView)}>
          Save as CSV
        </Button>
      </div>
      {error && <Banner text={error} />}
      {counted && (
        <Grid
          view={counted.view}
          rows={counted.rows}
          findings={[...new Set([...(flagged?.findings ?? []), ...standing])]}
          onView={({ filters, sort }) => setView({ filters, sort })}
        >
          {counted.rows === 0 && (
            <div className="empty no-rows">
              <h2>{summary.rows === 0 ? "The file has no rows" : "No row matches"}</h2>
              {summary.rows > 0 && <Button onPress={clear}>Clear the filters</Button>}
            </div>
          )}
        </Grid>
      )}
    </>
  );
}
