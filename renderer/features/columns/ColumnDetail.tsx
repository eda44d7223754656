import { count, formatNumber, quoteAll } from "../../../shared/basics/wording.ts";
import { tellingBars } from "../../../shared/export/charts/chart.ts";
import { displayFigure } from "../../../shared/export/figures.ts";
import { COLUMN_TYPES, isDated } from "../../../shared/parse/types.ts";
import { isLabel } from "../../../shared/profile/display.ts";
import { ROLES } from "../../../shared/profile/roles.ts";
import type { ColumnSummary } from "../../../shared/profile/summary.ts";
import { settingsOfColumn } from "../../../shared/workspace/column-settings.ts";
import { perform } from "../../state/perform.ts";
import { CellText } from "../../ui/CellText.tsx";
import { Chart } from "../../ui/Chart.tsx";
import { Captioned, Labelled, Select } from "../../ui/fields.tsx";
import { FindingLink } from "../findings/FindingLink.tsx";
import { useRun } from "../run/current.ts";
import { TagPicker } from "../tags/TagPicker.tsx";

export function ColumnDetail({ column }: { column: ColumnSummary }) {
  const { name, nulls, empties, invalid, min, median, mean, max, commonest, shapes, histogram, type } =
    column;
  const findings = useRun().report.findings.filter(({ columns }) => columns.includes(name));
  const figures = {
    Lowest: min,
    Median: median,
    Mean: mean,
    Highest: max,
    Null: formatNumber(nulls),
    Blank: formatNumber(empties),
    Invalid: formatNumber(invalid),
  };
  const charts = [
    { title: "Commonest values", of: "values", counted: commonest.filter(({ rows }) => rows > 1) },
    { title: "Shapes", of: "shapes", counted: shapes },
  ] as const;
  return (
    <div className="column-detail">
      <div className="stack">
        <ColumnSettings column={column} />
        <dl>
          {Object.entries(figures).map(
            ([title, value]) =>
              value !== undefined && (
                <div key={title} className="row">
                  <dt className="muted">{title}</dt>
                  <dd className="push">{displayFigure(column, value)}</dd>
                </div>
              ),
          )}
        </dl>
      </div>
      <div className="column-charts">
        {findings.length > 0 && (
          <div className="column-findings">
            <strong>Findings</strong>
            {findings.map((finding) => (
              <FindingLink key={finding.id} finding={finding} />
            ))}
          </div>
        )}
        {histogram && type !== "boolean" && (
          <div>
            <strong>Distribution</strong>
            <Chart
              label={`Distribution of ${name}`}
              evidence={{
                kind: "spread",
                scale: isDated(type) ? "moment" : type === "time" ? "time" : "number",
                isUngrouped: isLabel(column),
                histogram,
                boxes: [],
              }}
            />
          </div>
        )}
        {commonest.at(0)?.rows === 1 && (
          <p>
            <strong>No value repeats.</strong>{" "}
            <span className="muted">Such as {quoteAll(commonest.slice(0, 3).map(({ text }) => text))}.</span>
          </p>
        )}
        {charts
          .filter(({ counted }) => counted.length > 0)
          .map(({ title, of, counted }) => (
            <div key={of}>
              <strong>{title}</strong>
              <Counts label={`${title} of ${name}`} of={of} counted={counted} />
            </div>
          ))}
      </div>
    </div>
  );
}

function ColumnSettings({ column: { name, type, role } }: { column: ColumnSummary }) {
  const { summary, plan } = useRun();
  const settings = settingsOfColumn(plan, name);
  const set = (change: typeof settings) =>
    perform({ type: "changeColumn", dataset: summary.dataset, column: name, change });
  return (
    <>
      <Labelled label="Type">
        <Select
          value={settings.type ?? ""}
          options={[
            ["", settings.type ? "Auto" : `Auto: ${type}`],
            ...COLUMN_TYPES.map((choice) => [choice, choice] as const),
          ]}
          onChange={(chosen) => set({ type: chosen || undefined })}
        />
      </Labelled>
      <Labelled label="Role">
        <Select
          value={settings.role ?? ""}
          options={[
            ["", settings.role ? "Auto" : `Auto: ${role}`],
            ...ROLES.map((choice) => [choice, choice] as const),
          ]}
          onChange={(chosen) => set({ role: chosen || undefined })}
        />
      </Labelled>
      <Captioned caption="Tags">
        <TagPicker label={`Tags of ${name}`} value={settings.tags ?? []} onChange={(tags) => set({ tags })} />
      </Captioned>
    </>
  );
}

/** As bars, or in words where bars would say nothing. */
function Counts({
  label,
  of,
  counted,
}: {
  label: string;
  of: "values" | "shapes";
  counted: ColumnSummary["commonest"];
}) {
  const bars = counted.map(({ text, rows }) => ({ label: text, rows, isFlagged: false }));
  const evidence = { kind: "bars", of, bars } as const;
  if (tellingBars(evidence)) return <Chart label={label} evidence={evidence} />;
  return counted.map(({ text, rows }) => (
    <p key={text}>
      <CellText text={text} /> <small>in {count(rows, "row")}</small>
    </p>
  ));
}
