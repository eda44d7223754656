import { hasRowsToCorrect } from "../../../shared/export/to-correct.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { ask } from "../../state/dialogs.ts";
import { saveFile } from "../../state/files.ts";
import { runJob } from "../../state/jobs.ts";
import { held, holdsRowsOf, inWorker } from "../../state/worker.ts";
import { LetterDialog } from "./LetterDialog.tsx";

/** What the user made of each message, so that closing the dialog loses nothing. */
const edited = new Map<string, string>();

export async function writeToSender({ summary, report }: OpenRun): Promise<void> {
  const { dataset, date, key } = summary;
  const letter = await runJob("Writing the message", async () =>
    (await inWorker((checker) => checker.export(key, "letter.txt", { report }))).text(),
  );
  const hasRows = held.get()?.isComplete === true && holdsRowsOf(summary);
  const needsRows = hasRowsToCorrect(report);

  async function saveRows() {
    const name = `${dataset} ${date.slice(0, 10)} rows to correct.xlsx`;
    const content = await runJob(`Writing ${name}`, () =>
      inWorker((checker) => checker.rowsToCorrect(key, report)),
    );
    await saveFile(new File([content], name, content));
  }

  await ask((close) => (
    <LetterDialog
      draft={edited.get(letter) ?? letter}
      lacksRows={needsRows && !hasRows}
      onEdit={(text) => edited.set(letter, text)}
      saveRows={needsRows && hasRows ? saveRows : undefined}
      close={close}
    />
  ));
}
