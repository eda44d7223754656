import { CircleCheck, CircleX, Download, Ellipsis } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { count, quote } from "../../../shared/basics/wording.ts";
import { ask } from "../../state/dialogs.ts";
import { attempt, notice } from "../../state/notices.ts";
import { go, goToRun, leaveDataset } from "../../state/place.ts";
import { forgetChanges } from "../../state/undo.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { confirmDeletion } from "../../ui/Dialog.tsx";
import { displayDate } from "../../ui/dates.ts";
import { Select } from "../../ui/fields.tsx";
import { ActionMenu, Flyout } from "../../ui/popovers.tsx";
import { ExportDialog } from "../export/ExportDialog.tsx";
import { moveRun } from "../intake/intake.tsx";
import { Arithmetic } from "./Arithmetic.tsx";
import { type CurrentRun, useRun } from "./current.ts";

export function RunHeader() {
  const run = useRun();
  const { summary, report, runs, delivery } = run;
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
      <Button icon={Download} onPress={() => ask((close) => <ExportDialog run={run} close={close} />)}>
        Export
      </Button>
      <ActionMenu
        trigger={<Button icon={Ellipsis} aria-label="Run actions" />}
        actions={[
          { title: "Change dataset or date…", run: () => moveRun(summary), isDisabled: !delivery },
          { title: "Delete this run…", run: () => attempt(() => deleteRun(run)) },
          { title: "Delete this dataset…", run: () => attempt(() => deleteDataset(run)) },
        ]}
      />
    </header>
  );
}

async function deleteRun(run: CurrentRun) {
  if (run.runs.length <= 1) return deleteDataset(run);
  const { dataset, key, date } = run.summary;
  const consequence = "Its findings, example values and decisions are removed. Your file stays as it is.";
  if (!(await confirmDeletion(`Delete the run of ${displayDate(date)}?`, consequence))) return;
  await workspace.removeRun(dataset, key);
  forgetChanges();
  go({ run: undefined });
  notice.set({ text: `Deleted the run of ${displayDate(date)}.` });
}

async function deleteDataset({ summary: { dataset }, runs }: CurrentRun) {
  const consequence = `It goes with its ${count(runs.length, "run")}, settings and decisions, and every value kept from it. Your files stay as they are.`;
  if (!(await confirmDeletion(`Delete ${quote(dataset)}?`, consequence))) return;
  await workspace.history.store.removeDataset(dataset);
  forgetChanges();
  leaveDataset();
  notice.set({ text: `Deleted ${quote(dataset)}.` });
}
