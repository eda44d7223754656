import { formatNumber, list } from "../../../shared/basics/wording.ts";
import { describeChanges } from "../../../shared/changes/describe.ts";
import { inOrderOfNeed } from "../../../shared/delivery/delivery.ts";
import { reasonOf } from "../../../shared/export/reason.ts";
import type { OpenDelivery } from "../../../shared/workspace/deliveries.ts";
import { goToRun } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Outcome } from "../../ui/Outcome.tsx";
import { TableFrame } from "../../ui/Table.tsx";

/** Each table's verdict, those that need attention first. */
export function Tables({ delivery: { tables, missing, damaged, skipped } }: { delivery: OpenDelivery }) {
  const hasChanges = tables.some(({ report }) => report.changes);
  const absent = [
    ...missing.map((name) => ({ name, verdict: "Missing", reason: "It did not come with this delivery." })),
    ...damaged.map((file) => ({ ...file, verdict: "Damaged" })),
  ];
  return (
    <section className="stack">
      <TableFrame label="Tables">
        <thead>
          <tr>
            <th scope="col">Table</th>
            <th scope="col">Verdict</th>
            <th scope="col">Main finding</th>
            {hasChanges && (
              <th scope="col" className="changes">
                Since the last
              </th>
            )}
            <th scope="col" className="number">
              Rows
            </th>
            <th scope="col" className="number">
              Score
            </th>
          </tr>
        </thead>
        <tbody>
          {absent.map(({ name, verdict, reason }) => (
            <tr key={name}>
              <td title={name}>
                <bdi>{name}</bdi>
              </td>
              <td>
                <Outcome passed={false} text={verdict} size={14} />
              </td>
              <td className="reason whole" colSpan={hasChanges ? 4 : 3}>
                {reason}
              </td>
            </tr>
          ))}
          {inOrderOfNeed(tables).map(({ name, summary, report }) => (
            <tr key={name}>
              <td title={name}>
                <Button look="link" onPress={() => goToRun(summary.dataset, summary.key, "findings")}>
                  <bdi className="clip">{name}</bdi>
                </Button>
              </td>
              <td>
                <Outcome passed={report.passed} text={report.verdict} size={14} />
              </td>
              <td className="reason whole">{reasonOf(report)}</td>
              {hasChanges && (
                <td className="changes">
                  {report.changes && (
                    <Button look="link" onPress={() => goToRun(summary.dataset, summary.key, "changes")}>
                      <span className="clip">{describeChanges(report.changes)}</span>
                    </Button>
                  )}
                </td>
              )}
              <td className="number">{formatNumber(summary.rows)}</td>
              <td className="number">{report.score}</td>
            </tr>
          ))}
        </tbody>
      </TableFrame>
      {skipped.length > 0 && (
        <details>
          <summary>
            Skipped:{" "}
            {list(
              skipped.map(({ name }) => name),
              "and",
              3,
            )}
          </summary>
          <ul>
            {skipped.map(({ name, reason }) => (
              <li key={name}>
                <bdi>{name}</bdi> <small>{reason}</small>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
