import { createContext, use } from "react";
import type { OpenRun, RunListing } from "../../../shared/workspace/overview.ts";
import { Signal } from "../../state/signal.ts";
import type { Delivery } from "../../worker/checker.ts";

export interface CurrentRun extends OpenRun {
  /** All of the dataset's runs, oldest first. */
  runs: readonly RunListing[];
  /** Its file, if this window has it. */
  delivery?: Delivery;
  /** Whether the worker can answer about its rows. */
  hasRows: boolean;
}

export const RunContext = createContext<CurrentRun | undefined>(undefined);

/** The run on screen, for its header and tabs. */
export const useRun = (): CurrentRun => use(RunContext) as CurrentRun;

/** The same run, for commands, which live outside the screen. */
export const shownRun = new Signal<OpenRun | undefined>(undefined);
