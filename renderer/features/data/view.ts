import type { View } from "../../../shared/grid/view.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { slot } from "../../state/drafts.ts";

/**
 * A run's filters, sort and search. They name columns by position, so they last only as long as its columns do.
 * Whoever sets a new view thereby also goes back to the file as received.
 */
export const viewOf = ({ summary: { dataset, key }, report }: OpenRun) =>
  slot<View & { showsFixed?: boolean }>(
    { dataset },
    "view",
    key,
    report.columns.map(({ name, type }) => [name, type]),
  );
