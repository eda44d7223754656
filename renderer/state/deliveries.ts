import { sampleFile } from "../../assets/sample.ts";
import type { RunSummary } from "../../shared/history/run.ts";
import type { Delivery } from "../../shared/workbench/checker.ts";
import { contentOf } from "../../shared/workbench/content.ts";
import { Signal } from "./signal.ts";

/**
 * The files of this window's runs. They are handles: nothing is copied, and none outlives the window.
 */
export const deliveries = new Signal<ReadonlyMap<string, Delivery>>(new Map());
const samples = new Map<string, Delivery>();

export const deliveryOf = (file: File): Delivery => ({ id: crypto.randomUUID(), file });

export const rememberFile = (run: RunSummary, delivery: Delivery): void =>
  deliveries.set(new Map(deliveries.get()).set(contentOf(run), delivery));

export const fileOf = (run: RunSummary): Delivery | undefined =>
  deliveries.get().get(contentOf(run)) ?? sampleNamed(run.file);

function sampleNamed(name: string): Delivery | undefined {
  const file = samples.has(name) ? undefined : sampleFile(name);
  if (file) samples.set(name, deliveryOf(file));
  return samples.get(name);
}
