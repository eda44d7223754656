import { maxBy, sum } from "./lists.ts";

export interface Workload<Job> {
  costOf(job: Job): number;
  /** What the caller still pays for a job that a worker does. */
  costOfHanding(job: Job): number;
  /** The other work of the caller, and then of each worker. */
  busy?: readonly number[];
}

/** Hands jobs to the idlest worker, the costliest first, wherever that ends the work sooner. The rest stay with the caller. */
export function shareOut<Job, Worker>(
  jobs: readonly Job[],
  workers: readonly Worker[],
  { costOf, costOfHanding, busy: [own = 0, ...theirs] = [] }: Workload<Job>,
): Map<Job, Worker> {
  const handed = new Map<Job, Worker>();
  const loads = workers.map((worker, at) => ({ worker, load: theirs[at] ?? 0 }));
  let left = own + sum(jobs.map(costOf));
  for (const job of jobs.toSorted((a, b) => costOf(b) - costOf(a))) {
    const [idlest, saved] = [maxBy(loads, ({ load }) => -load), costOf(job) - costOfHanding(job)];
    if (!idlest || saved <= 0 || idlest.load + costOf(job) >= left) continue;
    handed.set(job, idlest.worker);
    idlest.load += costOf(job);
    left -= saved;
  }
  return handed;
}
