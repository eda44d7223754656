import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { isNote } from "../../../shared/scoring/standing.ts";
import { Button } from "../../ui/Button.tsx";
import { ExcerptTable } from "./ExcerptTable.tsx";
import { useExcerpt } from "./excerpt.ts";

const ROWS_PER_PAGE = 50;

export function AffectedRows({ finding }: { finding: Finding }) {
  const [start, setStart] = useState(0);
  const end = Math.min(finding.rows, start + ROWS_PER_PAGE);
  const { columns, rows, isLive } = useExcerpt(finding, start, end);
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
              {formatNumber(start + 1)} to {formatNumber(end)}
            </small>
            <Button
              icon={ChevronLeft}
              aria-label="Earlier rows"
              isRepeatable
              isDisabled={start === 0}
              onPress={() => setStart(start - ROWS_PER_PAGE)}
            />
            <Button
              icon={ChevronRight}
              aria-label="Later rows"
              isRepeatable
              isDisabled={end === finding.rows}
              onPress={() => setStart(end)}
            />
          </>
        )}
      </div>
      <ExcerptTable
        label="Affected rows"
        columns={columns}
        rows={rows}
        evidence={finding.evidence}
        isQuiet={isNote(finding)}
      />
    </div>
  );
}
