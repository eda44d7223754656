import type { RunSummary } from "../../shared/history/run.ts";
import type { OpenDelivery } from "../../shared/workspace/deliveries.ts";
import type { OpenRun } from "../../shared/workspace/open-run.ts";
import { Signal } from "./signal.ts";

const LAST_DATASET = "last dataset";
const LAST_DELIVERY = "last delivery";

export const DELIVERY_SCREEN = "delivery";

/** Where the user is in the window. */
export interface Place {
  screen: string;
  dataset?: string;
  /** Left out, the dataset's latest. */
  run?: string;
  /** That of the delivery screen. */
  delivery?: { name: string; date: string };
  tab: string;
  /** The ids of the selected findings. */
  picked: readonly string[];
}

const lastDelivery: Place["delivery"] =
  JSON.parse(sessionStorage.getItem(LAST_DELIVERY) ?? "null") ?? undefined;

export const place = new Signal<Place>({
  screen: lastDelivery ? DELIVERY_SCREEN : "dataset",
  delivery: lastDelivery,
  dataset: localStorage.getItem(LAST_DATASET) ?? undefined,
  tab: "findings",
  picked: [],
});

// A reload comes back to a delivery's overview, which no dataset stands for.
place.subscribe(() => {
  const { screen, delivery } = place.get();
  sessionStorage.setItem(LAST_DELIVERY, JSON.stringify(screen === DELIVERY_SCREEN ? delivery : null));
});

/** The run on screen, for actions that live outside it. */
export const shownRun = new Signal<OpenRun | undefined>(undefined);

export const shownDelivery = new Signal<OpenDelivery | undefined>(undefined);

export const go = (change: Partial<Place>): void => place.set({ ...place.get(), ...change });

export function goToRun(dataset: string, run?: string, tab = place.get().tab): void {
  localStorage.setItem(LAST_DATASET, dataset);
  place.set({ screen: "dataset", dataset, run, tab, picked: [] });
}

export const goToFinding = (id: string): void => go({ tab: "findings", picked: [id] });

export const goToDelivery = (name: string, date: string): void =>
  go({ screen: DELIVERY_SCREEN, delivery: { name, date } });

/** Where a check has its result: the overview for a table of a delivery, and else its findings. */
export function goToResult({ dataset, key, date, delivery }: RunSummary): void {
  if (delivery) goToDelivery(delivery.name, date);
  else goToRun(dataset, key, "findings");
}

/** For when the dataset is gone. Another takes its place, if there is one. */
export function leaveDataset(next?: string): void {
  localStorage.removeItem(LAST_DATASET);
  go({ dataset: next, run: undefined, tab: "findings", picked: [] });
}
