import type { View } from "../../shared/grid/view.ts";
import type { Draft } from "../../shared/workspace/drafts.ts";
import { Signal } from "./signal.ts";

const LAST_DATASET = "last dataset";

/** Where the user is in the window. */
export interface Place {
  screen: string;
  dataset?: string;
  /** Left out, the dataset's latest. */
  run?: string;
  tab: string;
  /** The ids of the selected findings. */
  picked: readonly string[];
  view: View;
  /** The rule in the editor, which outlasts a look at another tab. */
  draft?: Draft;
}

export const UNFILTERED: View = { filters: [] };

export const place = new Signal<Place>({
  screen: "dataset",
  dataset: localStorage.getItem(LAST_DATASET) ?? undefined,
  tab: "findings",
  picked: [],
  view: UNFILTERED,
});

export const go = (change: Partial<Place>): void => place.set({ ...place.get(), ...change });

export function goToRun(dataset: string, run?: string, tab = place.get().tab): void {
  localStorage.setItem(LAST_DATASET, dataset);
  place.set({ screen: "dataset", dataset, run, tab, picked: [], view: UNFILTERED });
}

export function leaveDataset(): void {
  localStorage.removeItem(LAST_DATASET);
  go({ dataset: undefined, run: undefined, tab: "findings", picked: [], view: UNFILTERED, draft: undefined });
}
