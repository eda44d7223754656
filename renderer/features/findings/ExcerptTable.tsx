import { formatNumber } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { GRADE_MEANINGS } from "../../../shared/export/describe.ts";
import { columnsToShow } from "../../../shared/export/excerpts.ts";
import { hasLines } from "../../../shared/findings/cite.ts";
import type { Excerpt } from "../../../shared/findings/evidence.ts";
import { readNumber } from "../../../shared/parse/number.ts";
import { isNumeric } from "../../../shared/parse/types.ts";
import { CellText, Flag } from "../../ui/CellText.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { useRun } from "../run/current.ts";

const LONGEST_ON_ONE_LINE = 24;

interface Props extends Excerpt {
  label: string;
  evidence?: Finding["evidence"];
  /** The cells are pointed out, and not painted as faults. */
  isQuiet?: boolean;
}

/** The flagged columns and their suggestion come first, so that they are never off to the right. */
export function ExcerptTable({ label, columns, rows, evidence, isQuiet }: Props) {
  const { report } = useRun();
  const isByLine = hasLines(report.source.read);
  const { decimal } = report.source.read;
  const numeric = new Set(report.columns.filter(({ type }) => isNumeric(type)).map(({ name }) => name));
  // The cells that are flagged in a column of numbers may well be words.
  const aligned = ({ name, at }: { name: string; at: number }) => {
    const areNumbers = rows.every(({ cells }) => !cells[at] || !Number.isNaN(readNumber(cells[at], decimal)));
    return { name, at, align: numeric.has(name) && areNumbers ? "number" : "" };
  };
  const shown = columnsToShow({ columns, rows }, evidence);
  const [flagged, others] = [shown.flagged.map(aligned), shown.others.map(aligned)];
  const hasSuggestions = rows.some(({ suggestion }) => suggestion !== undefined);
  const heading = ({ name, align }: ReturnType<typeof aligned>) => (
    <th key={name} scope="col" className={align}>
      <bdi>{name}</bdi>
    </th>
  );
  return (
    <TableFrame label={label}>
      <thead>
        <tr>
          <th scope="col" className="number narrow">
            {isByLine ? "Line" : "Row"}
          </th>
          {flagged.map(heading)}
          {hasSuggestions && <th scope="col">Suggestion</th>}
          {others.map(heading)}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ row, line, cells, suggestion, grade }) => (
          <tr key={row}>
            <th scope="row" className="number">
              {formatNumber(isByLine ? line : row)}
            </th>
            {flagged.map(({ name, at, align }) => (
              <td key={name} className={`${widthOf(cells[at])} ${align} ${isQuiet ? "noted" : "flagged"}`}>
                {!isQuiet && <Flag />}
                <CellText text={cells[at]} />
              </td>
            ))}
            {hasSuggestions && (
              <td className={`pass ${widthOf(suggestion)}`}>
                {suggestion !== undefined && <CellText text={suggestion} />}
                {grade && (
                  <small className="grade" title={GRADE_MEANINGS[grade]}>
                    {grade}
                  </small>
                )}
              </td>
            )}
            {others.map(({ name, at, align }) => (
              <td key={name} className={align}>
                <CellText text={cells[at]} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}

const widthOf = (text?: string | null) => ((text?.length ?? 0) > LONGEST_ON_ONE_LINE ? "in-full long" : "");
