import { messageOf } from "../../../shared/basics/errors.ts";
import type { RunSummary } from "../../../shared/history/run.ts";
import { QUERY_RESULT } from "../../../shared/workbench/checker.ts";
import type { DroppedFile } from "../../../shared/workbench/opener.ts";
import { runJob } from "../../state/jobs.ts";
import { isCancellation } from "../../state/notices.ts";
import { Signal } from "../../state/signal.ts";
import { inWorker, workersEnded } from "../../state/worker.ts";
import type { GridTable } from "../data/table.ts";

export type QueryState = { run: string } & (
  | { status: "running" | "cancelled" }
  | { status: "failed"; message: string }
  | { status: "done"; table: GridTable; note?: string }
);

/** The window's last query. The worker holds one result at a time. */
export const lastQuery = new Signal<QueryState | undefined>(undefined);
workersEnded.subscribe(() => lastQuery.get()?.status === "done" && lastQuery.set(undefined));

export async function runQuery({ dataset, key: run }: RunSummary, dropped: DroppedFile, source: string) {
  if (lastQuery.get()?.status === "running") return;
  lastQuery.set({ run, status: "running" });
  try {
    const { note, ...result } = await runJob(
      "Running the query",
      () => inWorker((checker) => checker.query(dropped, dataset, run, source)),
      // A query can always be stopped in DuckDB's own worker, which leaves the tables open.
      { mayEndWorker: false },
    );
    const table = {
      ...result,
      id: QUERY_RESULT,
      version: crypto.randomUUID(),
      findings: [],
      hasLines: false,
    };
    lastQuery.set({ run, status: "done", table, note });
  } catch (error) {
    lastQuery.set(
      isCancellation(error)
        ? { run, status: "cancelled" }
        : { run, status: "failed", message: messageOf(error) },
    );
  }
}
