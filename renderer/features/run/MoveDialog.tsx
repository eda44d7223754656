import { type SubmitEvent, useId, useState } from "react";
import type { RunSummary } from "../../../shared/history/run.ts";
import { dayOf } from "../../../shared/workspace/dates.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";
import { Labelled, NameInput } from "../../ui/fields.tsx";

export type Destination = Pick<RunSummary, "dataset" | "date">;

interface Props {
  noun?: "Dataset" | "Name";
  run: Destination;
  datasets: readonly string[];
  answer(to?: Destination): void;
}

export function MoveDialog({ noun = "Dataset", run, datasets, answer }: Props) {
  const givenDay = dayOf(run.date);
  const [dataset, setDataset] = useState(run.dataset);
  const [day, setDay] = useState(givenDay);
  const choices = useId();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    answer({ dataset: dataset.trim(), date: day === givenDay ? run.date : day });
  }

  return (
    <Dialog title={`Change ${noun.toLowerCase()} or date`}>
      <form onSubmit={submit} className="stack">
        <Labelled label={noun}>
          <NameInput list={choices} value={dataset} onChange={setDataset} />
        </Labelled>
        <datalist id={choices}>
          {datasets.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Labelled label="The day that the data stands for">
          <input
            required
            type="date"
            max="9999-12-31"
            value={day}
            onChange={({ target }) => setDay(target.value)}
          />
        </Labelled>
        <DialogFooter onCancel={answer}>
          <Button look="primary" type="submit">
            {noun === "Dataset" ? "Move" : "Change"}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
