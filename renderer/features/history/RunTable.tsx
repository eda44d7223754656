import { useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { formatNumber } from "../../../shared/basics/wording.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import { goToRun } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Flyout } from "../../ui/popovers.tsx";
import { TableFrame } from "../../ui/Table.tsx";
import { StoredArithmetic } from "../run/Arithmetic.tsx";
import { useRun } from "../run/current.ts";

const FIRST_RUNS = 20;

export function RunTable() {
  const { runs, summary } = useRun();
  const [shown, setShown] = useState(FIRST_RUNS);
  return (
    <section className="stack">
      <h2>Runs</h2>
      <TableFrame label="Runs">
        <thead>
          <tr>
            <th scope="col">Date</th>
            <th scope="col">File</th>
            <th scope="col" className="number">
              Rows
            </th>
            <th scope="col" className="number">
              Before review
            </th>
            <th scope="col" className="number">
              Score
            </th>
            <th scope="col">Result</th>
          </tr>
        </thead>
        <tbody>
          {runs
            .slice(-shown)
            .toReversed()
            .map(({ key, date, file, rows, score, scoreAsFound, passed, verdict, isSuperseded }) => (
              <tr key={key} aria-current={key === summary.key}>
                <td>
                  <Button look="link" onPress={() => goToRun(summary.dataset, key, "findings")}>
                    {localDate(date)}
                  </Button>
                </td>
                <td>
                  <bdi>{file}</bdi>
                </td>
                <td className="number">{formatNumber(rows)}</td>
                <td className="number">{scoreAsFound}</td>
                <td className="number">
                  <Flyout
                    label="How the score comes about"
                    trigger={<AriaButton className="small-score">{score}</AriaButton>}
                  >
                    <StoredArithmetic dataset={summary.dataset} run={key} />
                  </Flyout>
                </td>
                <td className={passed || isSuperseded ? "muted" : "fail"}>
                  {isSuperseded ? "Replaced by a later file" : verdict}
                </td>
              </tr>
            ))}
        </tbody>
      </TableFrame>
      {shown < runs.length && (
        <div>
          <Button onPress={() => setShown(4 * shown)}>Show earlier runs</Button>
        </div>
      )}
    </section>
  );
}
