import { Cancelled, type Progress, type Step } from "../basics/progress.ts";

/** Long work pauses this often, so that the grid's queries and Cancel get their turn. */
const SLICE_MS = 50;

/** Unlike a timer, a message is not slowed down while the window is in the background. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(undefined);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

export function paced(show: (step: Step) => void, signal: AbortSignal): Progress {
  let [due, label] = [0, ""];
  return async (step) => {
    if (performance.now() < due && step.label === label) return;
    show(step);
    await nextTask();
    [due, label] = [performance.now() + SLICE_MS, step.label];
    if (signal.aborted) throw new Cancelled();
  };
}
