import { count, quote } from "../../../shared/basics/wording.ts";
import { perform } from "../../state/perform.ts";
import { goToResult } from "../../state/place.ts";
import { useStored } from "../../state/queries.ts";
import { checkAgain } from "../../state/runs.ts";
import { saveAgain, unsaved } from "../../state/saving.ts";
import { useSignal } from "../../state/signal.ts";
import { held } from "../../state/worker.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { Banner } from "../../ui/messages.tsx";
import { useRun } from "./current.ts";
import { LocateButton } from "./WithoutRows.tsx";

/** The runs that the store had no room for. */
export function UnsavedBanner() {
  const runs = [...useSignal(unsaved).values()];
  if (runs.length === 0) return null;
  const { command, run, reason } = runs[runs.length - 1];
  const last = run.summary.delivery
    ? `The delivery ${quote(run.summary.delivery.name)}`
    : `The run of ${quote(run.summary.file)}`;
  const what = runs.every((other) => other.command === command)
    ? `${last} was`
    : `${count(runs.length, "run")} were`;
  return (
    <Banner text={`${what} not saved. ${reason}`}>
      <Button look="quiet" onPress={() => goToResult(run.summary)}>
        Show
      </Button>
      <Button onPress={saveAgain}>Save again</Button>
    </Banner>
  );
}

export function DamageBanner() {
  const {
    summary: { dataset, key },
    runs,
  } = useRun();
  // Damage comes to light as records are read, so it is counted again once the runs have been.
  const { value } = useStored(["damaged", dataset, key, runs.length, workspace.history.damaged.size], () =>
    workspace.history.damagedIn(dataset),
  );
  const damagedRun = value?.find(({ shelf }) => shelf === "runs");
  return (
    value &&
    value.length > 0 && (
      <Banner
        text={`${count(value.length, "damaged record")} of this dataset could not be read. The rest is shown.`}
      >
        {damagedRun && (
          <Button onPress={() => perform({ type: "deleteRun", dataset, key: damagedRun.key })}>
            Delete a damaged run…
          </Button>
        )}
      </Banner>
    )
  );
}

export function OutOfDateBanner() {
  const { summary, isOutOfDate, isRechecking, hasRows, dropped } = useRun();
  const lacksFindings = useSignal(held)?.isComplete === false && hasRows;
  if (isRechecking || !(isOutOfDate || lacksFindings)) return null;
  const text = isOutOfDate
    ? "This run was checked with other settings, rules or reference files than its dataset has now."
    : "Its file no longer gives all the findings that this run has, so some of their rows cannot be shown.";
  return (
    <Banner isWarning text={text}>
      {dropped ? <Button onPress={() => checkAgain(summary)}>Check again</Button> : <LocateButton />}
    </Banner>
  );
}
