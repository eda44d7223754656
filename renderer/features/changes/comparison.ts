import { useState } from "react";
import { dateKey } from "../../../shared/history/keys.ts";
import { asDropped } from "../../../shared/workbench/intake.ts";
import type { DroppedFile } from "../../../shared/workbench/opener.ts";
import { dayOf } from "../../../shared/workspace/dates.ts";
import { platform } from "../../platform/index.ts";
import { fileOf, rememberFiles } from "../../state/dropped.ts";
import { writeAndSave } from "../../state/files.ts";
import { runJob, tryOut } from "../../state/jobs.ts";
import { useComputed, useStored } from "../../state/queries.ts";
import { checkAgain } from "../../state/runs.ts";
import { inWorker } from "../../state/worker.ts";
import { workspace } from "../../state/workspace.ts";
import { useRun } from "../run/current.ts";

const COMPARING = "Comparing the rows";

/** The run on screen against the run before it, or against a file that the user picks. */
export function useComparison() {
  const { summary, report, dropped } = useRun();
  const { dataset, key, date, checkedAt } = summary;
  const [picked, setPicked] = useState<DroppedFile>();
  const [tries, setTries] = useState(0);
  const stored = useStored(["run before", dataset, date], async () => ({
    before: await workspace.history.latest(dataset, dateKey(date)),
    kept: await workspace.history.store.keys(dataset, "files"),
  })).value;
  const before = stored?.before;
  const earlier = picked ?? (before && fileOf(before));
  const hasOwn = dropped !== undefined || stored?.kept.includes(key) === true;
  const hasEarlier = earlier !== undefined || stored?.kept.includes(before?.key ?? "") === true;
  const sides = { dataset, key, dropped, earlier };

  const answer = useComputed(
    ["changes", key, checkedAt, tries, dropped?.id, earlier?.id, hasOwn, hasEarlier],
    (signal) =>
      hasOwn && hasEarlier ? tryOut(COMPARING, signal, (checker) => checker.changes(sides)) : undefined,
  );

  async function pick() {
    const [file] = await platform.pickFiles();
    if (!file) return;
    const other = asDropped(file);
    const compared = await runJob(COMPARING, () =>
      inWorker((checker) => checker.changes({ ...sides, earlier: other })),
    );
    if (!before || compared?.fingerprint !== before.fingerprint) return setPicked(other);
    // It is the file of the run before, so the run's header and its rules can have it too.
    rememberFiles([[before, other]]);
    setPicked(undefined);
    if (!report.changes) await checkAgain(summary);
  }

  async function save() {
    const name = `${dataset} ${dayOf(date)} changes.xlsx`;
    await writeAndSave(name, (checker) => checker.saveChanges(sides, name));
  }

  return {
    ...answer,
    isWaiting: !stored || answer.isStale,
    before,
    hasOwn,
    hasEarlier,
    retry: () => setTries(tries + 1),
    pick,
    save,
    goBack: picked && before && (() => setPicked(undefined)),
  };
}
