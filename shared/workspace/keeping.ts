import { keptFile } from "../history/kept.ts";
import type { Run } from "../history/run.ts";
import type { Change } from "../history/store.ts";
import { fromBlob } from "../read/input.ts";
import { ReadSettings } from "../read/settings.ts";

/** The record that would keep a run's file, with the reading that the run had. Undefined if it is too large. */
export const recordOfFile = (
  { summary, plan }: Pick<Run, "summary" | "plan">,
  file: File,
): Promise<Change | undefined> =>
  keptFile(summary, fromBlob(file.name, file), ReadSettings.parse(plan?.read ?? {}));
