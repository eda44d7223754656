import type { Step } from "../shared/basics/progress.ts";
import { tabulate } from "./terminal.ts";

/** Adds up the time spent under each label of the progress. */
export class Stopwatch {
  readonly #spent = new Map<string, number>();
  #label = "Starting";
  #since = 0;

  note({ label }: Step): void {
    const now = performance.now();
    this.#spent.set(this.#label, (this.#spent.get(this.#label) ?? 0) + now - this.#since);
    [this.#label, this.#since] = [label, now];
  }

  lines(): string[] {
    this.note({ label: "" });
    return tabulate(
      [...this.#spent].map(([label, spent]) => [`${(spent / 1000).toFixed(2)} s`.padStart(8), label]),
    );
  }
}
