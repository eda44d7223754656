import { Download } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import type { Exported, Exporter } from "../../../shared/export/exporter.ts";
import { EXPORTERS } from "../../../shared/export/index.ts";
import type { OpenRun } from "../../../shared/workspace/overview.ts";
import { platform } from "../../platform/index.ts";
import { runJob } from "../../state/jobs.ts";
import { attempt, notice } from "../../state/notices.ts";
import { useSignal } from "../../state/signal.ts";
import { held, inWorker } from "../../state/worker.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import "./export.css";

/** Choices about what to export go above the formats, and into `exported`. A format saves with one click. */
export function ExportDialog({ run, close }: { run: OpenRun; close(): void }) {
  const hasRows = useSignal(held)?.key === run.summary.key;
  const exported = { report: run.report };
  return (
    <Dialog title="Export">
      {!hasRows && (
        <p className="muted">
          This run's file is not open, so each finding comes with its example rows only.
        </p>
      )}
      <div className="formats">
        {EXPORTERS.map((exporter) => (
          <AriaButton
            key={exporter.title}
            onPress={() => {
              close();
              void attempt(() => save(run, exporter, exported));
            }}
          >
            <Download size={16} />
            {exporter.title}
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
  if (await platform.save(content, name)) notice.set({ text: `Saved ${name}.` });
}
