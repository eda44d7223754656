import { Download } from "lucide-react";
import { useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { count } from "../../../shared/basics/wording.ts";
import type { Exported, Exporter } from "../../../shared/export/exporter.ts";
import { EXPORTERS } from "../../../shared/export/index.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { saveFile } from "../../state/files.ts";
import { runJob } from "../../state/jobs.ts";
import { attempt } from "../../state/notices.ts";
import { place } from "../../state/place.ts";
import { useSignal } from "../../state/signal.ts";
import { held, holdsRowsOf, inWorker } from "../../state/worker.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Checkbox } from "../../ui/fields.tsx";
import "./export.css";

/** The choices of what to export come first, since a format saves with one click. */
export function ExportDialog({ run, close }: { run: OpenRun; close(): void }) {
  const { report, summary } = run;
  const hasRows = useSignal(held)?.isComplete === true && holdsRowsOf(summary);
  const selected = useSignal(place).picked.filter((id) =>
    report.findings.some((finding) => finding.id === id),
  );
  const [isNarrowed, setIsNarrowed] = useState(false);
  const [hidesValues, setHidesValues] = useState(false);
  const exported = { report, hidesValues, picked: isNarrowed ? selected : undefined };
  return (
    <Dialog title="Export">
      {!hasRows && (
        <p className="muted">
          Not all of this run's rows are at hand, so each finding comes with its example rows only.
        </p>
      )}
      <div>
        <Checkbox value={hidesValues} onChange={setHidesValues}>
          Safe to share: leave out every value from the file
        </Checkbox>
        {selected.length > 0 && (
          <Checkbox value={isNarrowed} onChange={setIsNarrowed}>
            Only the {count(selected.length, "selected finding")}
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
              void attempt(() => save(run, exporter, exported));
            }}
          >
            <Download size={16} />
            <strong>{exporter.title}</strong>
            <small className="clip">{exporter.about}</small>
            <span className="mono muted push">.{exporter.extension}</span>
          </AriaButton>
        ))}
      </div>
      <footer>
        <Button look="quiet" onPress={() => close()}>
          Cancel
        </Button>
      </footer>
    </Dialog>
  );
}

async function save({ summary }: OpenRun, { extension }: Exporter, exported: Omit<Exported, "cells">) {
  const name = `${summary.dataset} ${summary.date.slice(0, 10)} report.${extension}`;
  const content = await runJob(`Writing ${name}`, async (proceed) => {
    const written = await inWorker((checker) => checker.export(summary.key, name, exported));
    proceed();
    return written;
  });
  await saveFile(new File([content], name, content));
}
