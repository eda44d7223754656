import { canonicalJson } from "../../shared/basics/json.ts";
import type { CommandOutcome, UndoStep } from "../../shared/workspace/command-queue.ts";
import { deliveryAfterChange } from "../../shared/workspace/deliveries.ts";
import { type OpenRun, storedRun } from "../../shared/workspace/open-run.ts";
import { moveDrafts } from "./drafts.ts";
import { DELIVERY_SCREEN, goToDelivery, goToRun, place, shownDelivery, shownRun } from "./place.ts";
import { writing } from "./queries.ts";
import { checkAgain, type RunAddress, rechecking } from "./runs.ts";
import { workspace } from "./workspace.ts";

export async function allRuns(): Promise<RunAddress[]> {
  const runs: RunAddress[] = [];
  for (const dataset of await workspace.history.datasets())
    for (const key of await workspace.history.runKeys(dataset)) runs.push({ dataset, key });
  return runs;
}

/** The run that has appeared since, by a move, a new name or an undone deletion. Of several, the one on screen. */
export async function runThatAppeared(before: readonly RunAddress[]): Promise<RunAddress | undefined> {
  const known = new Set(before.map(({ dataset, key }) => key + dataset));
  const appeared = (await allRuns()).filter(({ dataset, key }) => !known.has(key + dataset));
  return appeared.find(({ key }) => key === shownRun.get()?.summary.key) ?? appeared.at(-1);
}

/**
 * Changes the workspace, and keeps the screen in step: it goes to the run that `destination` gives, and a run, or
 * a delivery's table, that the change leaves out of date is checked again.
 */
export async function changeAndFollow<Result extends CommandOutcome | UndoStep | undefined>(
  change: () => Promise<Result>,
  destination: (result: Result) => Promise<RunAddress | undefined> | RunAddress | undefined,
  onChanged?: (result: Result) => void,
): Promise<Result> {
  const [before, delivery, shown] = [shownRun.get(), shownDelivery.get(), place.get().delivery];
  const { result } = await writing(
    async () => {
      const result = await change();
      const to = await destination(result);
      const address = to ?? before?.summary;
      const after = address && (await storedRun(workspace, address.dataset, address.key));
      const next = delivery && (await deliveryAfterChange(workspace, delivery));
      return { result, to, after, next };
    },
    ({ result, to, after, next }) => {
      const { renamed = [] } = result && "renamed" in result ? result : {};
      for (const [from, name] of renamed) moveDrafts({ dataset: from }, { dataset: name });
      if (to && place.get().screen === "dataset") goToRun(to.dataset, to.key);
      if (before && after && needsCheck(before, after, to !== undefined))
        void checkAgain(after.summary, { onlyIfOutOfDate: true });
      if (next && place.get().screen === DELIVERY_SCREEN && place.get().delivery === shown)
        goToDelivery(next.dataset, next.date);
      for (const table of next?.tables ?? []) {
        const earlier = delivery?.tables.find(({ name }) => name === table.name);
        if (earlier && needsCheck(earlier, table, false))
          void checkAgain(table.summary, { onlyIfOutOfDate: true });
      }
      onChanged?.(result);
    },
  );
  return result;
}

/** A run that was out of date already is left alone by what does not concern its checks, such as a decision. */
function needsCheck(before: OpenRun, after: OpenRun, hasMoved: boolean): boolean {
  // The check under way has the plan from before this change, even if the stored run fits the new one.
  if (rechecking.get().includes(after.summary.key)) return true;
  if (!after.isOutOfDate) return false;
  if (after.summary.key !== before.summary.key) return hasMoved && after.summary.file === before.summary.file;
  return !before.isOutOfDate || canonicalJson(before.plan) !== canonicalJson(after.plan);
}
