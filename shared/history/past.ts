import type { Comparison } from "../changes/compare.ts";
import type { StoredFinding } from "../findings/finding.ts";
import { Review } from "../scoring/review.ts";
import type { History } from "./history.ts";
import { currentRevisions, dateKey, dateKeyOf } from "./keys.ts";
import { type IndexedMetrics, indexMetrics } from "./metrics.ts";
import type { MemoryEntry, RunSummary } from "./run.ts";

/** Eight weeks of daily runs, with room for a baseline behind a stretch of flagged ones. */
const RECENT_RUNS = 60;
const RUNS_PER_RECALL = 10;

export interface PastRun extends RunSummary, IndexedMetrics {
  /** Its findings that the user has accepted. */
  accepted: StoredFinding[];
}

/** What a run can know of its dataset's earlier dates. */
export interface Past {
  /** Whether any history is kept at all. */
  isKept: boolean;
  /** The most recent ones, oldest first. */
  runs: PastRun[];
  review: Review;
  /** With the rows of the file before, where those are at hand. */
  comparison?: Comparison;
  /**
   * The lookback entries that earlier runs stored for a subject, from a period on. Each period comes from the
   * newest run that has it.
   */
  recall(subject: string, since: number): Promise<MemoryEntry[]>;
}

export const NO_PAST: Past = { isKept: false, runs: [], review: new Review(), recall: async () => [] };

export async function pastOf(
  history: History,
  dataset: string,
  date: string,
  minRuns: number,
  /** Decisions made after this instant are left out. */
  decidedBy?: string,
): Promise<Past> {
  const keys = currentRevisions(await history.runKeys(dataset)).filter(
    (key) => dateKeyOf(key) < dateKey(date),
  );
  const review = new Review(
    (await history.decisions(dataset)).filter(({ at }) => !decidedBy || at <= decidedBy),
  );
  const recent = await history.runs(dataset, keys.slice(-Math.max(RECENT_RUNS, minRuns)), [
    "summary",
    "metrics",
  ]);
  const runs = recent.map(({ summary, metrics }) => ({
    ...summary,
    ...indexMetrics(metrics),
    accepted: summary.findings.filter(
      (finding) => review.decisionOn(finding, summary.key)?.status === "accepted",
    ),
  }));

  async function recall(subject: string, since: number): Promise<MemoryEntry[]> {
    const recalled: MemoryEntry[][] = [];
    const covered = new Set<number>();
    for (let end = keys.length; end > 0; end -= RUNS_PER_RECALL) {
      const batch = await history.runs(dataset, keys.slice(Math.max(0, end - RUNS_PER_RECALL), end), [
        "memories",
      ]);
      const memories = batch
        .toReversed()
        .flatMap((run) => run.memories.find((memory) => memory.subject === subject) ?? []);
      const relevant = memories.map(({ entries }) => entries.filter(([period]) => period >= since));
      for (const entries of relevant) {
        recalled.push(entries.filter(([period]) => !covered.has(period)));
        for (const [period] of entries) covered.add(period);
      }
      if (relevant.every((entries) => entries.length === 0)) break;
    }
    return recalled.flat();
  }

  return { isKept: true, runs, review, recall };
}
