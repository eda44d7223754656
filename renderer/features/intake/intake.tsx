import { SAMPLE_PLAN, sampleFiles } from "../../../assets/sample.ts";
import { Cancelled } from "../../../shared/basics/progress.ts";
import { quote } from "../../../shared/basics/wording.ts";
import type { RunSummary } from "../../../shared/history/run.ts";
import type { WrittenPlan } from "../../../shared/plan/plan.ts";
import { describeBatch, inDateOrder, isOrderInDoubt } from "../../../shared/workbench/batch.ts";
import type { DroppedFile } from "../../../shared/workbench/checker.ts";
import type { DatasetQuestion } from "../../../shared/workbench/intake.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { platform } from "../../platform/index.ts";
import { ask } from "../../state/dialogs.ts";
import { asDropped } from "../../state/dropped.ts";
import { nameJob, runJob } from "../../state/jobs.ts";
import { attempt, failures, isCancellation, notice, showFailure } from "../../state/notices.ts";
import { goToRun } from "../../state/place.ts";
import { intakeFor, saveRun } from "../../state/runs.ts";
import { displayDate } from "../../ui/dates.ts";
import { moveRun } from "../run/actions.tsx";
import { DoubtDialog } from "./DoubtDialog.tsx";
import { showingProgress } from "./incoming.ts";
import { OrderDialog } from "./OrderDialog.tsx";

export const openFiles = (): Promise<void> => attempt(async () => checkFiles(await platform.pickFiles()));

export const trySample = (): Promise<void> => checkFiles(sampleFiles(), SAMPLE_PLAN);

/**
 * Checks files in date order, or in one that the user gives, each against those before it. One that cannot be read does not stop the rest.
 * A dataset that is new starts with `firstPlan`.
 */
export async function checkFiles(files: readonly File[], firstPlan?: WrittenPlan): Promise<void> {
  if (files.length === 0) return;
  const guessed = inDateOrder(files);
  const ordered = isOrderInDoubt(files)
    ? await ask<File[]>((answer) => <OrderDialog files={guessed} answer={answer} />)
    : guessed;
  if (!ordered) return;
  failures.set([]);
  notice.set(undefined);
  const droppedFiles = ordered.map(asDropped);

  async function admitAll(proceed: () => void) {
    const intake = intakeFor(proceed, askDataset);
    const runs: RunSummary[] = [];
    for (const [at, dropped] of droppedFiles.entries()) {
      nameJob(
        `Checking ${files.length > 1 ? `${at + 1} of ${files.length}: ` : ""}${quote(dropped.file.name)}`,
      );
      try {
        const command = await intake.admit(dropped, firstPlan);
        runs.push(await saveRun(command));
      } catch (error) {
        if (isCancellation(error)) notice.set({ text: "Cancelled. Nothing of that check was kept." });
        showFailure(error);
      }
    }
    const last = runs.at(-1);
    if (last) announce(last);
    if (runs.length > 1) notice.set({ text: describeBatch(files.length, runs) });
  }

  await attempt(() =>
    runJob("Checking", (proceed) =>
      files.length === 1 ? showingProgress(droppedFiles[0], () => admitAll(proceed)) : admitAll(proceed),
    ),
  );
}

async function askDataset(question: DatasetQuestion): Promise<string> {
  const chosen = await ask<string>((answer) => <DoubtDialog {...question} answer={answer} />);
  if (chosen === undefined) throw new Cancelled();
  return chosen;
}

function announce(run: RunSummary): void {
  goToRun(run.dataset, run.key, "findings");
  notice.set({
    text: `Checked as ${quote(run.dataset)}, ${displayDate(run.date)}.`,
    action: { label: "Change", run: () => moveRun(run) },
  });
}

export function openSheet(run: OpenRun, dropped: DroppedFile, sheet: string): Promise<void> {
  return attempt(() =>
    runJob(`Checking the sheet ${quote(sheet)}`, async (proceed) => {
      const command = await intakeFor(proceed).admitSheet(dropped, run, sheet);
      announce(await saveRun(command));
    }),
  );
}
