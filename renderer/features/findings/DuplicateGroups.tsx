import { useState } from "react";
import { groupBy } from "../../../shared/basics/lists.ts";
import { count, formatNumber, visible } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { hasLines } from "../../../shared/findings/cite.ts";
import type { EvidenceOf, Excerpt } from "../../../shared/findings/evidence.ts";
import { differences } from "../../../shared/grid/differences.ts";
import { Button } from "../../ui/Button.tsx";
import { CellText } from "../../ui/CellText.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { useRun } from "../run/current.ts";
import { useExcerpt } from "./excerpt.ts";

const FIRST_ROWS = 20;

export function DuplicateGroups({ finding, evidence }: { finding: Finding; evidence: EvidenceOf<"groups"> }) {
  const [end, setEnd] = useState(FIRST_ROWS);
  const { columns, rows, isLive } = useExcerpt(finding, 0, end);
  const hasMore = rows.length < finding.rows;
  const groups = [...groupBy(rows, ({ group }) => group)];
  // The excerpt may end in the middle of a group.
  const whole = hasMore && groups.length > 1 ? groups.slice(0, -1) : groups;
  return (
    <>
      {whole.map(([group, members], at) => {
        const { score, size = members.length } =
          evidence.groups.find((listed) => listed.group === group) ?? {};
        const title = `Group ${formatNumber(at + 1)} of ${formatNumber(evidence.total)}`;
        return (
          <div key={group}>
            <div className="row rows-heading">
              <h3>{title}</h3>
              <small>
                {count(size, "row")}
                {score !== undefined && ` · Match score ${formatNumber(Math.floor(score))}`}
              </small>
            </div>
            <Group title={title} columns={columns} rows={members} />
          </div>
        );
      })}
      {hasMore && isLive && (
        <div>
          <Button onPress={() => setEnd(2 * end)}>Show more</Button>
        </div>
      )}
      {hasMore && !isLive && <small>The run kept these examples. Checking its file shows all groups.</small>}
    </>
  );
}

/** The records side by side. The first is compared with the second, and each other with the first. */
function Group({ title, columns, rows }: Excerpt & { title: string }) {
  const isByLine = hasLines(useRun().report.source.read);
  const filled = [...columns.entries()].filter(([column]) =>
    rows.some(({ cells }) => cells[column] !== null),
  );
  return (
    <TableFrame label={title}>
      <thead>
        <tr>
          <th scope="col" className="narrow">
            Column
          </th>
          {rows.map(({ row, line }) => (
            <th key={row} scope="col">
              {isByLine ? `Line ${formatNumber(line)}` : `Row ${formatNumber(row)}`}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {filled.map(([column, { name }]) => (
          <tr key={name}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            {rows.map(({ row, cells }, at) => (
              <td key={row} className="in-full">
                <Compared text={cells[column]} other={(rows[at === 0 ? 1 : 0] ?? rows[0]).cells[column]} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}

function Compared({ text, other }: { text: string | null; other: string | null }) {
  if (!text || text === other) return <CellText text={text} />;
  return (
    <bdi className="compared">
      {differences(visible(text), visible(other ?? "")).map(({ text, start, isDifferent }) =>
        isDifferent ? <mark key={start}>{text}</mark> : text,
      )}
    </bdi>
  );
}
