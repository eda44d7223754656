import { use } from "react";
import { OverlayTriggerStateContext } from "react-aria-components";
import type { ReadSettings } from "../../../shared/read/settings.ts";
import { perform } from "../../state/perform.ts";
import { useRun } from "../run/current.ts";

/** Corrects how the dataset on screen is read, and closes the flyout in which that was chosen, if any. */
export function useChangeReading(): (change: ReadSettings) => void {
  const { dataset } = useRun().summary;
  const flyout = use(OverlayTriggerStateContext);
  return (change) => {
    flyout?.close();
    void perform({ type: "changeReading", dataset, change });
  };
}
