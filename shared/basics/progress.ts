export interface Step {
  label: string;
  /** How much of this step is done, from 0 to 1, where that is known. */
  done?: number;
  rows?: number;
}

/** Long work awaits this between slices. The host shows the step, lets other work in, or throws Cancelled. */
export type Progress = (step: Step) => Promise<void> | void;

export class Cancelled extends Error {
  override name = "Cancelled";
}

export const silent: Progress = () => {};
