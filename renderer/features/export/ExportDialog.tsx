import type { Remote } from "comlink";
import { Download } from "lucide-react";
import { useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { count } from "../../../shared/basics/wording.ts";
import type { Exporter } from "../../../shared/export/exporter.ts";
import { EXPORTERS } from "../../../shared/export/index.ts";
import type { Checker } from "../../../shared/workbench/checker.ts";
import { dayOf } from "../../../shared/workspace/dates.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { ask } from "../../state/dialogs.ts";
import { writeAndSave } from "../../state/files.ts";
import { attempt } from "../../state/notices.ts";
import { place } from "../../state/place.ts";
import { useSignal } from "../../state/signal.ts";
import { held, holdsAllFindingsOf } from "../../state/worker.ts";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Checkbox } from "../../ui/fields.tsx";
import "./export.css";

interface Props {
  of: { dataset: string; date: string };
  hasRows: boolean;
  /** The ids of the findings that the export can be narrowed to. */
  selected?: readonly string[];
  write(checker: Remote<Checker>, fileName: string, choices: Choices): Promise<Blob>;
  close(): void;
}

interface Choices {
  hidesValues: boolean;
  picked?: readonly string[];
}

export const exportRun = (run: OpenRun): Promise<void> =>
  ask((close) => <RunExportDialog run={run} close={close} />);

function RunExportDialog({ run: { report, summary }, close }: { run: OpenRun; close(): void }) {
  // `holdsAllFindingsOf` reads it.
  useSignal(held);
  const hasRows = holdsAllFindingsOf(summary);
  const selected = useSignal(place).picked.filter((id) =>
    report.findings.some((finding) => finding.id === id),
  );
  const write: Props["write"] = (checker, name, choices) =>
    checker.export(summary.key, name, { report, ...choices });
  return <ExportDialog of={summary} {...{ hasRows, selected, write, close }} />;
}

/** The choices of what to export come first, since a format saves with one click. */
export function ExportDialog({ of, hasRows, selected = [], write, close }: Props) {
  const [isNarrowed, setIsNarrowed] = useState(false);
  const [hidesValues, setHidesValues] = useState(false);

  async function save({ extension }: Exporter) {
    const name = `${of.dataset} ${dayOf(of.date)} report.${extension}`;
    const choices = { hidesValues, picked: isNarrowed ? selected : undefined };
    await writeAndSave(name, (checker) => write(checker, name, choices));
  }

  return (
    <Dialog title="Export">
      {!hasRows && (
        <p className="muted">
          Not all the rows are at hand, so each finding comes with its example rows only.
        </p>
      )}
      <div>
        <Checkbox value={hidesValues} onChange={setHidesValues}>
          Safe to share: leave out every value from the file
        </Checkbox>
        {selected.length > 0 && (
          <Checkbox value={isNarrowed} onChange={setIsNarrowed}>
            Only the {selected.length > 1 ? count(selected.length, "selected finding") : "selected finding"}
          </Checkbox>
        )}
      </div>
      <div className="formats">
        {EXPORTERS.filter(({ isLetter }) => !isLetter).map((exporter) => (
          <AriaButton
            key={exporter.title}
            isDisabled={exporter.needsRows && !hasRows}
            onPress={() => {
              close();
              void attempt(() => save(exporter));
            }}
          >
            <Download size={16} />
            <strong>{exporter.title}</strong>
            <small className="clip">{exporter.about}</small>
            <span className="mono muted push">.{exporter.extension}</span>
          </AriaButton>
        ))}
      </div>
      <DialogFooter onCancel={close} />
    </Dialog>
  );
}
