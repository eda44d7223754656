import { sampleFile } from "../../assets/sample.ts";
import type { RunSummary } from "../../shared/history/run.ts";
import { contentOf } from "../../shared/workbench/content.ts";
import { asDropped } from "../../shared/workbench/intake.ts";
import type { DroppedFile } from "../../shared/workbench/opener.ts";
import { Signal } from "./signal.ts";

/**
 * The files of this window's runs. They are handles: nothing is copied, and none outlives the window.
 */
export const droppedFiles = new Signal<ReadonlyMap<string, DroppedFile>>(new Map());
const samples = new Map<string, DroppedFile>();

export const rememberFiles = (files: readonly [RunSummary, DroppedFile][]): void =>
  droppedFiles.set(
    new Map([...droppedFiles.get(), ...files.map(([run, file]) => [contentOf(run), file] as const)]),
  );

export const fileOf = (run: RunSummary): DroppedFile | undefined =>
  droppedFiles.get().get(contentOf(run)) ?? sampleNamed(run.file);

function sampleNamed(name: string): DroppedFile | undefined {
  const file = samples.has(name) ? undefined : sampleFile(name);
  if (file) samples.set(name, asDropped(file));
  return samples.get(name);
}
