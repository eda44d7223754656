import { Download, Ellipsis, Mail } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { localDate } from "../../../shared/workspace/dates.ts";
import { ask } from "../../state/dialogs.ts";
import { attempt } from "../../state/notices.ts";
import { goToDelivery, goToRun } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Select } from "../../ui/fields.tsx";
import { ActionMenu } from "../../ui/popovers.tsx";
import { RunExportDialog } from "../export/ExportDialog.tsx";
import { writeToSender } from "../letter/write.tsx";
import { runActions } from "./actions.tsx";
import { useRun } from "./current.ts";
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
      <span className="push" />
      <Button icon={Mail} onPress={() => attempt(() => writeToSender(run))}>
        Write to the sender
      </Button>
      <Button icon={Download} onPress={() => ask((close) => <RunExportDialog run={run} close={close} />)}>
        Export
      </Button>
      <ActionMenu
        trigger={<Button icon={Ellipsis} aria-label="Run actions" />}
        actions={runActions(summary)}
      />
      <Verdict />
    </header>
  );
}
