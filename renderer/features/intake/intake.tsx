import { SAMPLE_PLAN, sampleFiles } from "../../../assets/sample.ts";
import { Cancelled } from "../../../shared/basics/progress.ts";
import { quote } from "../../../shared/basics/wording.ts";
import type { RunSummary } from "../../../shared/history/run.ts";
import type { WrittenPlan } from "../../../shared/plan/plan.ts";
import { describeBatch, inDateOrder, isOrderInDoubt } from "../../../shared/workbench/batch.ts";
import type { DatasetQuestion } from "../../../shared/workbench/intake.ts";
import { asDropped } from "../../../shared/workbench/intake.ts";
import type { DeliveryQuestion } from "../../../shared/workbench/sorting.ts";
import type { Drop } from "../../../shared/workbench/unpacking.ts";
import { platform } from "../../platform/index.ts";
import { ask } from "../../state/dialogs.ts";
import { nameJob, runJob } from "../../state/jobs.ts";
import { attempt, failures, isCancellation, notice, showFailure } from "../../state/notices.ts";
import { goToDelivery, goToRun } from "../../state/place.ts";
import { intakeFor, saveRuns, unsaved } from "../../state/runs.ts";
import { displayDate } from "../../ui/dates.ts";
import { changeDelivery } from "../delivery/actions.tsx";
import { moveRun } from "../run/actions.tsx";
import { DeliveryDialog } from "./DeliveryDialog.tsx";
import { DoubtDialog } from "./DoubtDialog.tsx";
import { showingProgress } from "./incoming.ts";
import { OrderDialog } from "./OrderDialog.tsx";

export const openFiles = (): Promise<void> =>
  attempt(async () => checkDrop({ files: await platform.pickFiles() }));

export const trySample = (): Promise<void> => checkDrop({ files: sampleFiles() }, SAMPLE_PLAN);

/**
 * Checks deliveries and files in date order, or in one that the user gives, each against those before it. One that
 * cannot be read does not stop the rest. A dataset that is new starts with `firstPlan`.
 */
export async function checkDrop(drop: Drop, firstPlan?: WrittenPlan): Promise<void> {
  if (drop.files.length === 0 && !drop.folders?.length) return;
  failures.set([]);
  notice.set(undefined);

  async function admitAll(proceed: () => void) {
    const intake = intakeFor(proceed, { askDataset, askDelivery });
    const { parcels, files, refusals } = await intake.sort(drop);
    for (const refusal of refusals) showFailure(refusal);
    const dropped = (await inOrder(files)).map(asDropped);
    const arrivals = [
      ...parcels.map((parcel) => ({ name: parcel.name, admit: () => intake.admitParcel(parcel) })),
      ...dropped.map((one) => ({ name: one.file.name, admit: () => intake.admit(one, firstPlan) })),
    ];
    async function inTurn() {
      const results: RunSummary[][] = [];
      for (const [at, { name, admit }] of arrivals.entries()) {
        nameJob(`Checking ${arrivals.length > 1 ? `${at + 1} of ${arrivals.length}: ` : ""}${quote(name)}`);
        try {
          results.push(await saveRuns(await admit()));
        } catch (error) {
          if (isCancellation(error)) notice.set({ text: "Cancelled. Nothing of that check was kept." });
          showFailure(error);
        }
      }
      const last = results.at(-1);
      if (last) announce(last[0]);
      if (results.length > 1)
        notice.set({
          text: describeBatch(
            arrivals.length,
            results.map(([run]) => run),
          ),
        });
    }
    await (arrivals.length === 1 && dropped.length === 1 ? showingProgress(dropped[0], inTurn) : inTurn());
  }

  await attempt(() => runJob("Checking", admitAll));
}

async function answerTo<Answer>(dialog: Parameters<typeof ask<Answer>>[0]): Promise<Answer> {
  const answer = await ask<Answer>(dialog);
  if (answer === undefined) throw new Cancelled();
  return answer;
}

const askDataset = (question: DatasetQuestion) =>
  answerTo<string>((answer) => <DoubtDialog {...question} answer={answer} />);

const askDelivery = (question: DeliveryQuestion) =>
  answerTo<string | null>((answer) => <DeliveryDialog {...question} answer={answer} />);

async function inOrder(files: readonly File[]): Promise<File[]> {
  const guessed = inDateOrder(files);
  return isOrderInDoubt(files)
    ? answerTo((answer) => <OrderDialog files={guessed} answer={answer} />)
    : guessed;
}

function announce(run: RunSummary): void {
  const { dataset, key, date, delivery } = run;
  const isTogether = delivery && !unsaved.get().has(key);
  if (isTogether) goToDelivery(delivery.name, date);
  else goToRun(dataset, key, "findings");
  notice.set({
    text: `Checked as ${quote(isTogether ? delivery.name : dataset)}, ${displayDate(date)}.`,
    action: {
      label: "Change",
      run: () => (isTogether ? changeDelivery({ name: delivery.name, date }) : moveRun(run)),
    },
  });
}
