import type { Remote } from "comlink";
import { hasRowsToCorrect } from "../../../shared/export/to-correct.ts";
import type { Checker } from "../../../shared/workbench/checker.ts";
import { dayOf } from "../../../shared/workspace/dates.ts";
import type { OpenDelivery } from "../../../shared/workspace/deliveries.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { ask } from "../../state/dialogs.ts";
import { slot } from "../../state/drafts.ts";
import { writeAndSave } from "../../state/files.ts";
import { runJob } from "../../state/jobs.ts";
import { hasFilesOf } from "../../state/saving.ts";
import { holdsAllFindingsOf, inWorker } from "../../state/worker.ts";
import { LetterDialog } from "./LetterDialog.tsx";

interface Subject {
  /** A workbook's delivery has the name of its first sheet's dataset. */
  kind: "run" | "delivery";
  dataset: string;
  date: string;
  needsRows: boolean;
  hasRows: boolean;
  letter(checker: Remote<Checker>): Promise<Blob>;
  rows(checker: Remote<Checker>): Promise<Blob>;
}

export const writeToSender = ({ summary, report }: OpenRun): Promise<void> =>
  write({
    ...summary,
    kind: "run",
    needsRows: hasRowsToCorrect(report),
    hasRows: holdsAllFindingsOf(summary),
    letter: (checker) => checker.export(summary.key, "letter.txt", { report }),
    rows: (checker) => checker.rowsToCorrect(summary.key, report),
  });

export const writeToSenderOf = (delivery: OpenDelivery): Promise<void> =>
  write({
    ...delivery,
    kind: "delivery",
    needsRows: delivery.tables.some(({ report }) => hasRowsToCorrect(report)),
    hasRows: hasFilesOf(delivery),
    letter: (checker) => checker.exportDelivery("letter.txt", delivery, false),
    rows: (checker) => checker.rowsToCorrectIn(delivery),
  });

async function write({ kind, dataset, date, needsRows, hasRows, ...writers }: Subject): Promise<void> {
  const letter = await runJob("Writing the message", async () => (await inWorker(writers.letter)).text());
  // What the user made of the message is unsaved work until it has been copied.
  const uncopied = slot<{ text: string; madeFrom: string }>({ dataset }, "work", "letter", kind, date);
  const copied = slot<string>({ dataset }, "view", "letter", letter);

  async function saveRows() {
    const name = `${dataset} ${dayOf(date)} rows to correct.xlsx`;
    await writeAndSave(name, writers.rows);
  }

  const { text = copied.get() ?? letter, madeFrom = letter } = uncopied.get() ?? {};
  await ask((close) => (
    <LetterDialog
      draft={text}
      fresh={letter}
      isStale={madeFrom !== letter}
      lacksRows={needsRows && !hasRows}
      onEdit={(edited) => uncopied.set({ text: edited, madeFrom: uncopied.get()?.madeFrom ?? letter })}
      onStartAfresh={() => {
        uncopied.set(undefined);
        copied.set(undefined);
      }}
      onCopied={(sent) => {
        copied.set(sent);
        if (uncopied.get()?.text === sent) uncopied.set(undefined);
      }}
      saveRows={needsRows && hasRows ? saveRows : undefined}
      close={close}
    />
  ));
}
