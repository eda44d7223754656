import { CircleCheck, CircleX, Download, Ellipsis } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { ask } from "../../state/dialogs.ts";
import { perform } from "../../state/perform.ts";
import { goToRun } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { displayDate } from "../../ui/dates.ts";
import { Select } from "../../ui/fields.tsx";
import { ActionMenu, Flyout } from "../../ui/popovers.tsx";
import { ExportDialog } from "../export/ExportDialog.tsx";
import { AsFixed } from "../fixes/AsFixed.tsx";
import { Arithmetic } from "./Arithmetic.tsx";
import { moveRun, renameDataset } from "./actions.tsx";
import { useRun } from "./current.ts";

export function RunHeader() {
  const run = useRun();
  const { summary, report, runs } = run;
  const { dataset } = summary;
  const listed = runs.some(({ key }) => key === summary.key)
    ? runs
    : [...runs, { ...summary, isSuperseded: false }];
  const Verdict = report.passed ? CircleCheck : CircleX;
  return (
    <header className="run-header">
      <h1 className="clip" title={summary.dataset}>
        <bdi>{summary.dataset}</bdi>
      </h1>
      <Select
        className="quiet"
        aria-label="Run"
        value={summary.key}
        onChange={(key) => goToRun(summary.dataset, key)}
        options={listed
          .toReversed()
          .map(({ key, date, isSuperseded }) => [
            key,
            displayDate(date) + (isSuperseded ? " (replaced)" : ""),
          ])}
      />
      <Flyout
        label="How the score comes about"
        placement="bottom end"
        trigger={
          <AriaButton
            className={`score push ${report.passed ? "pass" : "fail"}`}
            aria-label={`Score ${report.score}. ${report.verdict}`}
          >
            <strong>{report.score}</strong>
            <Verdict size={16} />
            <span className="clip">{report.verdict}</span>
          </AriaButton>
        }
      >
        <Arithmetic report={report} />
      </Flyout>
      <AsFixed />
      <Button icon={Download} onPress={() => ask((close) => <ExportDialog run={run} close={close} />)}>
        Export
      </Button>
      <ActionMenu
        trigger={<Button icon={Ellipsis} aria-label="Run actions" />}
        actions={[
          { title: "Change dataset or date…", run: () => moveRun(summary) },
          { title: "Rename dataset…", run: () => renameDataset(dataset) },
          { title: "Delete this run…", run: () => perform({ type: "deleteRun", dataset, key: summary.key }) },
          { title: "Delete this dataset…", run: () => perform({ type: "deleteDataset", dataset }) },
        ]}
      />
    </header>
  );
}
