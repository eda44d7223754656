import { SAMPLE_PLAN, sampleWeeks } from "../../../assets/sample.ts";
import { quote } from "../../../shared/basics/wording.ts";
import { parcelOf } from "../../../shared/delivery/parcel.ts";
import type { RunSummary } from "../../../shared/history/run.ts";
import { describeBatch, inDateOrder, isOrderInDoubt } from "../../../shared/workbench/batch.ts";
import type { DatasetQuestion } from "../../../shared/workbench/intake.ts";
import { asDropped, type Intake } from "../../../shared/workbench/intake.ts";
import type { DeliveryQuestion } from "../../../shared/workbench/sorting.ts";
import type { Drop } from "../../../shared/workbench/unpacking.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import { platform } from "../../platform/index.ts";
import { answerTo } from "../../state/dialogs.ts";
import { nameJob, runJob } from "../../state/jobs.ts";
import { attempt, failures, isCancellation, notice, showFailure } from "../../state/notices.ts";
import { goToResult, goToRun } from "../../state/place.ts";
import { intakeFor } from "../../state/runs.ts";
import { saveRuns, unsaved } from "../../state/saving.ts";
import { placeLastStep } from "../../state/undo.ts";
import { changeDelivery } from "../delivery/actions.tsx";
import { moveRun } from "../run/actions.tsx";
import { DeliveryDialog } from "./DeliveryDialog.tsx";
import { DoubtDialog } from "./DoubtDialog.tsx";
import { showingProgress } from "./incoming.ts";
import { OrderDialog } from "./OrderDialog.tsx";

export const openFiles = (): Promise<void> =>
  attempt(async () => checkDrop({ files: await platform.pickFiles() }));

export const trySample = (): Promise<void> =>
  admitting(async (intake) => {
    const arrivals = sampleWeeks().map((week): Arrival => {
      const files = week.map(asDropped);
      const parcel = { ...parcelOf("Sample", week, []), files, delivery: "Sample" };
      return {
        name: week[0].name,
        admit: () => (week.length > 1 ? intake.admitParcel(parcel) : intake.admit(files[0], SAMPLE_PLAN)),
      };
    });
    const results = await inTurn(arrivals);
    const orders = results.at(-1)?.at(-1);
    if (orders) goToRun(orders.dataset, orders.key, "findings");
    if (results.length === arrivals.length)
      notice.set({
        text: "Checked 8 weeks of orders, the last two with their customers. This is the latest.",
      });
  });

/** Checks files and deliveries in date order, or in one that the user gives, each against those before it. */
export async function checkDrop(drop: Drop): Promise<void> {
  if (drop.files.length === 0 && !drop.folders?.length) return;
  await admitting(async (intake) => {
    const { parcels, files, refusals } = await intake.sort(drop);
    for (const refusal of refusals) showFailure(refusal);
    const dropped = (await inOrder(files)).map(asDropped);
    const arrivals: Arrival[] = [
      ...dropped.map((one) => ({ name: one.file.name, admit: () => intake.admit(one) })),
      ...parcels.map((parcel) => ({ name: parcel.name, admit: () => intake.admitParcel(parcel) })),
    ];
    async function admitAll() {
      const runs = (await inTurn(arrivals)).map(([run]) => run);
      if (runs.length > 0) announce(runs[runs.length - 1]);
      if (runs.length > 1) notice.set({ text: describeBatch(arrivals.length, runs) });
    }
    await (arrivals.length === 1 && dropped.length === 1
      ? showingProgress(dropped[0], admitAll)
      : admitAll());
  });
}

function admitting(work: (intake: Intake) => Promise<void>): Promise<void> {
  failures.set([]);
  notice.set(undefined);
  return attempt(() =>
    runJob("Checking", (proceed) => work(intakeFor(proceed, { askDataset, askDelivery }))),
  );
}

interface Arrival {
  name: string;
  admit(): ReturnType<Intake["admit"]>;
}

/** Checks and stores each, and gives its runs. One that cannot be read does not stop the rest. */
async function inTurn(arrivals: readonly Arrival[]): Promise<RunSummary[][]> {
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
  return results;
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
  goToResult(run);
  if (unsaved.get().has(key)) return;
  if (delivery) placeLastStep();
  notice.set({
    text: `Checked as ${quote(delivery?.name ?? dataset)}, ${localDate(date)}.`,
    action: {
      label: "Change",
      run: () => (delivery ? changeDelivery({ name: delivery.name, date }) : moveRun(run)),
    },
  });
}
