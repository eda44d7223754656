import { count, formatNumber, quote } from "../../../shared/basics/wording.ts";
import type { DatasetQuestion } from "../../../shared/workbench/intake.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";

interface Props extends DatasetQuestion {
  answer(dataset?: string): void;
}

export function DoubtDialog({ file, columns, doubt, apart, answer }: Props) {
  const isFamiliar = doubt.kind === "familiar";
  const known = quote(doubt.dataset);
  if (doubt.kind === "sameDate") {
    return (
      <Dialog title={`Does this file replace ${quote(doubt.earlier)}?`}>
        <p>
          {known} already has that file for {localDate(doubt.date)}. If {quote(file)} corrects it, the earlier
          one is kept as a revision. If it comes from another source, it is a dataset of its own.
        </p>
        <DialogFooter onCancel={answer}>
          <Button onPress={() => answer(apart)}>Start {quote(apart)}</Button>
          <Button look="primary" onPress={() => answer(doubt.dataset)}>
            It is a correction
          </Button>
        </DialogFooter>
      </Dialog>
    );
  }
  return (
    <Dialog title={`Does this file belong to ${known}?`}>
      <p>
        {isFamiliar
          ? `${quote(file)} has a new name, but the columns of ${known}.`
          : `${quote(file)} has that name, but shares ${doubt.shared > 0 ? `only ${formatNumber(doubt.shared)}` : "none"} of its ${count(columns, "column")} with the last file.`}{" "}
        A file that joins a dataset is compared with its earlier runs, and takes over its settings and
        decisions.
      </p>
      <DialogFooter onCancel={answer}>
        <Button look={isFamiliar ? "plain" : "primary"} onPress={() => answer(apart)}>
          Start {quote(apart)}
        </Button>
        <Button look={isFamiliar ? "primary" : "plain"} onPress={() => answer(doubt.dataset)}>
          Add to {known}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
