import { formatNumber } from "../../../shared/basics/wording.ts";
import type { Excerpt } from "../../../shared/findings/evidence.ts";
import { isNumeric } from "../../../shared/parse/types.ts";
import { CellText, Flag } from "../../ui/CellText.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { useRun } from "../run/current.ts";

export function ExcerptTable({ label, columns, rows }: Excerpt & { label: string }) {
  const numeric = new Set(
    useRun()
      .report.columns.filter(({ type }) => isNumeric(type))
      .map(({ name }) => name),
  );
  const aligned = (name: string) => (numeric.has(name) ? "number" : "");
  const hasSuggestions = rows.some(({ suggestion }) => suggestion !== undefined);
  return (
    <TableFrame label={label}>
      <thead>
        <tr>
          <th scope="col" className="number narrow">
            Row
          </th>
          <th scope="col" className="number narrow">
            Line
          </th>
          {columns.map(({ name }) => (
            <th key={name} scope="col" className={aligned(name)}>
              <bdi>{name}</bdi>
            </th>
          ))}
          {hasSuggestions && <th scope="col">Suggestion</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ row, line, cells, suggestion }) => (
          <tr key={row}>
            <th scope="row" className="number">
              {formatNumber(row)}
            </th>
            <td className="number muted">{formatNumber(line)}</td>
            {columns.map(({ name, isFlagged }, at) => (
              <td key={name} className={`${aligned(name)} ${isFlagged ? "flagged" : ""}`}>
                {isFlagged && <Flag />}
                <CellText text={cells[at]} />
              </td>
            ))}
            {hasSuggestions && (
              <td className="pass">{suggestion !== undefined && <CellText text={suggestion} />}</td>
            )}
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}
