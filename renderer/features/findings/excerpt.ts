import type { Finding } from "../../../shared/check/report.ts";
import type { Excerpt } from "../../../shared/findings/evidence.ts";
import { useComputed } from "../../state/queries.ts";
import { askRows } from "../../state/worker.ts";
import { useRun } from "../run/current.ts";

/** A stretch of a finding's rows while the file is open; otherwise the examples that the run kept. */
export function useExcerpt(
  { id, rows, examples }: Finding,
  start: number,
  end: number,
): Excerpt & { isLive: boolean } {
  const { summary, hasRows } = useRun();
  const { value } = useComputed(["excerpt", summary.key, summary.checkedAt, hasRows, id, start, end], () =>
    hasRows ? askRows(summary.key, "excerpt", { id, rows }, start, end) : undefined,
  );
  return { ...(value ?? examples), isLive: value !== undefined };
}
