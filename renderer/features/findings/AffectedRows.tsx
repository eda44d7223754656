import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { count, figure } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { isNumeric } from "../../../shared/parse/types.ts";
import { Button } from "../../ui/Button.tsx";
import { CellText, Flag } from "../../ui/CellText.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { useRun } from "../run/current.ts";
import { useExcerpt } from "./excerpt.ts";

const ROWS_PER_PAGE = 50;

export function AffectedRows({ finding }: { finding: Finding }) {
  const [start, setStart] = useState(0);
  const end = Math.min(finding.rows, start + ROWS_PER_PAGE);
  const { columns, rows, isLive } = useExcerpt(finding, start, end);
  const numeric = new Set(
    useRun()
      .report.columns.filter(({ type }) => isNumeric(type))
      .map(({ name }) => name),
  );
  const aligned = (name: string) => (numeric.has(name) ? "number" : "");
  const hasSuggestions = rows.some(({ suggestion }) => suggestion !== undefined);
  const isPartial = rows.length < finding.rows;

  return (
    <div>
      <div className="row rows-heading">
        <h3>{count(finding.rows, "affected row")}</h3>
        {isPartial && !isLive && (
          <small>The run kept the first {rows.length}. Checking its file shows all.</small>
        )}
        {isPartial && isLive && (
          <>
            <small className="push">
              {figure(start + 1)} to {figure(end)}
            </small>
            <Button
              icon={ChevronLeft}
              aria-label="Earlier rows"
              isDisabled={start === 0}
              onPress={() => setStart(start - ROWS_PER_PAGE)}
            />
            <Button
              icon={ChevronRight}
              aria-label="Later rows"
              isDisabled={end === finding.rows}
              onPress={() => setStart(end)}
            />
          </>
        )}
      </div>
      <TableFrame label="Affected rows">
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
                {figure(row)}
              </th>
              <td className="number muted">{figure(line)}</td>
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
    </div>
  );
}
