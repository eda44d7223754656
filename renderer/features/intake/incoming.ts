import type { CheckEvent } from "../../../shared/workbench/checker.ts";
import type { DroppedFile } from "../../../shared/workbench/opener.ts";
import { go, place } from "../../state/place.ts";
import { Signal } from "../../state/signal.ts";
import { checkEvent } from "../../state/worker.ts";
import type { GridTable } from "../data/table.ts";

export const INCOMING_SCREEN = "incoming";

/** A smaller table is checked in about a second, so its screen would only flash. */
const MIN_CELLS = 200_000;

export interface Incoming extends GridTable {
  file: string;
  findings: Extract<CheckEvent, { type: "findings" }>["findings"];
}

/** The file that is being checked, from when its rows have been read. */
export const incoming = new Signal<Incoming | undefined>(undefined);

/** Shows a file's rows and findings for as long as the work on it lasts. */
export async function showingProgress(dropped: DroppedFile, work: () => Promise<void>): Promise<void> {
  const stopListening = checkEvent.subscribe(() => hear(dropped, checkEvent.get()));
  try {
    await work();
  } finally {
    stopListening();
    if (place.get().screen === INCOMING_SCREEN) go({ screen: "dataset" });
    incoming.set(undefined);
  }
}

function hear({ id, file }: DroppedFile, event?: CheckEvent): void {
  if (!event || event.type === "step" || event.dropped !== id) return;
  const known = incoming.get();
  if (event.type === "findings") {
    if (known) incoming.set({ ...known, findings: [...known.findings, ...event.findings] });
    return;
  }
  if (event.type !== "started" && !known && event.rows * event.columns.length < MIN_CELLS) return;
  const columns = event.type === "profiled" ? event.columns : event.columns.map((name) => ({ name }));
  incoming.set({
    id,
    version: event.type,
    file: file.name,
    rows: event.rows,
    columns,
    findings: [],
    hasLines: true,
  });
  if (!known) go({ screen: INCOMING_SCREEN });
}
