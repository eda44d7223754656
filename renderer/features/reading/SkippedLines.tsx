import { capitalize, formatNumber } from "../../../shared/basics/wording.ts";
import { asStretches } from "../../../shared/history/skipped.ts";
import { choicesMade, choicesOn } from "../../../shared/workspace/line-choices.ts";
import { Button } from "../../ui/Button.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { useRun } from "../run/current.ts";
import { useChangeReading } from "./change-reading.ts";

const LISTED = 200;

/** The lines that were not checked, with the ways to overrule that, and what the user has already said. */
export function SkippedLines() {
  const { report, plan } = useRun();
  const apply = useChangeReading();
  const { skipped } = report.source;
  const settings = plan.read ?? {};
  const stretches = asStretches(skipped);
  const made = choicesMade(settings);
  return (
    <div className="skipped-lines stack">
      {stretches.length > 0 && (
        <TableFrame label="Skipped lines">
          <thead>
            <tr>
              <th scope="col" className="number narrow">
                Line
              </th>
              <th scope="col">Text</th>
              <th scope="col">Why</th>
              <th scope="col" className="narrow">
                <span className="unseen">Overrule</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {stretches.slice(0, LISTED).map((skip) => (
              <tr key={skip.line}>
                <th scope="row" className="number">
                  {formatNumber(skip.line)}
                  {skip.last !== undefined && `–${formatNumber(skip.last)}`}
                </th>
                <td className="said">
                  <bdi>{skip.text}</bdi>
                </td>
                <td className="muted">{capitalize(skip.reason)}</td>
                <td className="overrule">
                  {choicesOn(skip, settings).map(({ title, change }) => (
                    <Button key={title} look="link" onPress={() => apply(change)}>
                      {title}
                    </Button>
                  ))}
                </td>
              </tr>
            ))}
          </tbody>
        </TableFrame>
      )}
      {stretches.length > LISTED && <small>The JSON export lists all {formatNumber(skipped.length)}.</small>}
      {made.length > 0 && (
        <div>
          <small>Your choices, for every file of this dataset</small>
          <ul aria-label="Your choices">
            {made.map(({ title, change }) => (
              <li key={title} className="row">
                <span className="clip" title={title}>
                  {title}
                </span>
                <span className="push" />
                <Button look="link" aria-label={`Take back: ${title}`} onPress={() => apply(change)}>
                  Take back
                </Button>
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
