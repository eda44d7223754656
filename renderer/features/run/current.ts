import { createContext, use } from "react";
import type { DroppedFile } from "../../../shared/workbench/opener.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import type { RunListing } from "../../../shared/workspace/overview.ts";

export interface CurrentRun extends OpenRun {
  /** All of the dataset's runs, oldest first. */
  runs: readonly RunListing[];
  /** Its file, if this window has it. */
  dropped?: DroppedFile;
  /** Whether the worker can answer about its rows. */
  hasRows: boolean;
  isRechecking: boolean;
}

export const RunContext = createContext<CurrentRun | undefined>(undefined);

/** The run on screen, for its header and tabs. */
export const useRun = (): CurrentRun => use(RunContext) as CurrentRun;
