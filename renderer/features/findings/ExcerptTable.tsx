import { formatNumber } from "../../../shared/basics/wording.ts";
import { GRADE_MEANINGS } from "../../../shared/export/describe.ts";
import type { Excerpt } from "../../../shared/findings/evidence.ts";
import { isNumeric } from "../../../shared/parse/types.ts";
import { CellText, Flag } from "../../ui/CellText.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { useRun } from "../run/current.ts";

interface Props extends Excerpt {
  label: string;
  /** The cells are pointed out, and not painted as faults. */
  isQuiet?: boolean;
}

export function ExcerptTable({ label, columns, rows, isQuiet }: Props) {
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
        {rows.map(({ row, line, cells, suggestion, grade }) => (
          <tr key={row}>
            <th scope="row" className="number">
              {formatNumber(row)}
            </th>
            <td className="number muted">{formatNumber(line)}</td>
            {columns.map(({ name, isFlagged }, at) => (
              <td
                key={name}
                className={`${aligned(name)} ${isFlagged ? (isQuiet ? "noted" : "flagged") : ""}`}
              >
                {isFlagged && !isQuiet && <Flag />}
                <CellText text={cells[at]} />
              </td>
            ))}
            {hasSuggestions && (
              <td className="pass">
                {suggestion !== undefined && <CellText text={suggestion} />}
                {grade && (
                  <small className="grade" title={GRADE_MEANINGS[grade]}>
                    {grade}
                  </small>
                )}
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}
