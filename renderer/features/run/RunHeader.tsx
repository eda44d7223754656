import { Button as AriaButton } from "react-aria-components";
import { localDate } from "../../../shared/workspace/dates.ts";
import { goToDelivery, goToRun } from "../../state/place.ts";
import { Select } from "../../ui/fields.tsx";
import { exportRun } from "../export/ExportDialog.tsx";
import { writeToSender } from "../letter/write.tsx";
import { runActions } from "./actions.tsx";
import { useRun } from "./current.ts";
import { HeaderActions } from "./HeaderActions.tsx";
import { Verdict } from "./Verdict.tsx";

export function RunHeader() {
  const run = useRun();
  const { summary, runs } = run;
  const { dataset, delivery } = summary;
  const listed = runs.some(({ key }) => key === summary.key)
    ? runs
    : [...runs, { ...summary, isSuperseded: false }];
  return (
    <header className="run-header">
      {delivery && (
        <AriaButton
          className="back-to-delivery clip"
          onPress={() => goToDelivery(delivery.name, summary.date)}
        >
          <bdi>{delivery.name}</bdi>
        </AriaButton>
      )}
      <h1 className="clip" title={dataset}>
        <bdi>{delivery?.table ?? dataset}</bdi>
      </h1>
      <Select
        className="quiet"
        aria-label="Run"
        value={summary.key}
        onChange={(key) => goToRun(summary.dataset, key)}
        options={listed
          .toReversed()
          .map(({ key, date, isSuperseded }) => [key, localDate(date) + (isSuperseded ? " (replaced)" : "")])}
      />
      <HeaderActions
        of="Run"
        onWrite={() => writeToSender(run)}
        onExport={() => exportRun(run)}
        rare={runActions(summary)}
      />
      <Verdict />
    </header>
  );
}
