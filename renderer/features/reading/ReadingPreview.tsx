// biome-ignore-all lint/suspicious/noArrayIndexKey: previewed rows have only their order

import { isDated, isNumeric } from "../../../shared/parse/types.ts";
import { isLabel } from "../../../shared/profile/display.ts";
import type { ColumnSummary } from "../../../shared/profile/summary.ts";
import type { ReadSettings } from "../../../shared/read/settings.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import type { Choice } from "../../../shared/workspace/readings.ts";
import { useComputed } from "../../state/queries.ts";
import { inWorker } from "../../state/worker.ts";
import { CellText } from "../../ui/CellText.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { useRun } from "../run/current.ts";

const SHOWN_COLUMNS = 8;
/** The columns whose meaning a choice decides. */
const CONCERNS: Partial<Record<Choice, (column: ColumnSummary) => boolean>> = {
  decimal: (column) => isNumeric(column.type) && !isLabel(column),
  dateOrder: ({ type }) => isDated(type),
};

export function ReadingPreview({ choice, settings }: { choice: Choice; settings: ReadSettings }) {
  const { dropped, report } = useRun();
  const { value: preview, error } = useComputed(
    ["reading", dropped?.id, settings],
    () =>
      dropped && inWorker((checker) => checker.previewReading(dropped, report.source.read.format, settings)),
  );
  if (!dropped)
    return (
      <p className="muted">
        This run's file is not open, so there is no preview. A choice holds from the next file on.
      </p>
    );
  if (!preview) return <p className={error ? "fail" : "muted"}>{error ?? "Reading…"}</p>;

  const concerns = CONCERNS[choice];
  const concerned = report.columns.filter((column) => concerns?.(column)).map(({ name }) => name);
  const columns = preview.columns
    .map(({ name }, at) => ({ name, at }))
    .filter(({ name }) => concerned.length === 0 || concerned.includes(name))
    .slice(0, SHOWN_COLUMNS);
  return (
    <TableFrame label="Preview">
      <thead>
        <tr>
          {columns.map(({ name }) => (
            <th key={name} scope="col">
              <bdi>{name}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {preview.rows.map((cells, row) => (
          <tr key={row}>
            {columns.map(({ at }) => (
              <td key={at}>
                <CellText text={cells[at].text} />
                {concerns && cells[at].text && <span className="muted"> → {display(cells[at].meaning)}</span>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}

/** A month's name leaves no doubt about which number it came from. */
const display = (meaning = "text") => meaning.replace(/^\d{4}-\d\d-\d\d/, localDate);
