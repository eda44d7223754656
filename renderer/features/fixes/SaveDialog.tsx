import { useState } from "react";
import { count, formatNumber, list } from "../../../shared/basics/wording.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { platform } from "../../platform/index.ts";
import { ask } from "../../state/dialogs.ts";
import { useSlot } from "../../state/drafts.ts";
import { runJob } from "../../state/jobs.ts";
import { attempt, notice } from "../../state/notices.ts";
import { shownRun } from "../../state/place.ts";
import { useSignal } from "../../state/signal.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Checkbox, Labelled, Select } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { showNotes } from "../../ui/questions.tsx";
import { askFixer, useFixer } from "./fixing.ts";
import { mergeDraftOf } from "./merge-draft.ts";
import { Totals } from "./Totals.tsx";

export const openSaveDialog = (fixing: Fixing) =>
  ask((close) => <SaveDialog opened={fixing} close={close} />);

function SaveDialog({ opened, close }: { opened: Fixing; close(): void }) {
  // A step that is stored while the dialog is open belongs in the file too.
  const shown = useSignal(shownRun);
  const fixing =
    shown?.summary.dataset === opened.dataset ? { ...opened, steps: shown.plan.fixes ?? [] } : opened;
  const isReviewing = useSlot(mergeDraftOf(fixing.dataset)) !== undefined;
  const { value: outcome, error, isStale } = useFixer("outcome", fixing);
  const extensions = outcome?.extensions ?? [];
  const [chosen, setExtension] = useState<string>();
  const extension = chosen ?? extensions.at(0) ?? "";
  const [hasLog, setHasLog] = useState(true);
  const [hasRemoved, setHasRemoved] = useState(false);
  const stem = fixing.dropped.file.name.replace(/\.[^.]*(?:\.gz)?$/i, "");
  const blockers = (outcome?.steps ?? []).flatMap((step, at) =>
    step.error ? `Step ${formatNumber(at + 1)} cannot run. ${step.error}` : [],
  );
  const takenOut = outcome ? outcome.rows.in - outcome.rows.out : 0;
  function submit() {
    close();
    const names = {
      clean: `${stem} clean.${extension}`,
      log: hasLog ? `${stem} log.csv` : undefined,
      removed: hasRemoved ? `${stem} removed rows.csv` : undefined,
    };
    void attempt(() => save(fixing, names));
  }
  return (
    <Dialog title="Save clean file">
      {outcome ? <Totals outcome={outcome} /> : !error && <p className="muted">Applying the fixes…</p>}
      {error && <Banner text={error} />}
      {blockers.length > 0 && (
        <Banner text={[...blockers, "To save, change it or switch it off under Fixes."].join("\n")} />
      )}
      {outcome?.notes.map((note) => (
        <p key={note} className="fix-note">
          {note}
        </p>
      ))}
      {isReviewing && (
        <p className="fix-note">The review of duplicates counts only once you press Merge all groups.</p>
      )}
      <Labelled label="File">
        <Select
          value={extension}
          onChange={setExtension}
          options={extensions.map((known) => [known, `${stem} clean.${known}`])}
        />
      </Labelled>
      <div>
        <Checkbox value={hasLog} onChange={setHasLog}>
          Also save the log of every change
        </Checkbox>
        {takenOut > 0 && (
          <Checkbox value={hasRemoved} onChange={setHasRemoved}>
            Also save the {count(takenOut, "row")} taken out
          </Checkbox>
        )}
      </div>
      <DialogFooter onCancel={close}>
        <Button look="primary" isDisabled={!outcome || isStale || blockers.length > 0} onPress={submit}>
          Save
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

async function save(fixing: Fixing, names: { clean: string; log?: string; removed?: string }) {
  const files = await runJob(`Writing ${names.clean}`, async (proceed) => {
    const written = await askFixer("files", fixing, names.clean);
    proceed();
    return written;
  });
  const saved: string[] = [];
  for (const part of ["clean", "log", "removed"] as const) {
    const name = names[part];
    if (name === undefined) continue;
    if (!(await platform.save(files[part], name))) break;
    saved.push(name);
  }
  if (saved.length === 0) return;
  notice.set({ text: `Saved ${list(saved)}.` });
  if (files.notes.length > 0) await showNotes(`Saved ${names.clean}`, files.notes);
}
