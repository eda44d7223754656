import { type CsvRecord, csvChunks } from "../basics/csv.ts";
import { UserError } from "../basics/errors.ts";
import type { Finding, Report } from "../check/report.ts";
import type { Flags } from "../findings/detection.ts";
import { isOutstanding } from "../scoring/score.ts";
import { cellAt } from "../table/column.ts";
import type { Exported, ExportedDelivery } from "./exporter.ts";

export type WithRows = Exported & Required<Pick<Exported, "cells">>;

export function withRows({ cells, ...exported }: Exported): WithRows {
  if (!cells) throw new UserError("The flagged rows are in the run's file. Locate it on the Data tab first.");
  return { ...exported, cells };
}

/** Whether a run has rows to list, given its file. */
export const hasFlaggedRows = ({ findings }: Report): boolean =>
  findings.some((finding) => isOutstanding(finding) && finding.rows > 0);

/** The findings that are neither accepted nor resolved, each with its place in the report, from 1, and its cells. */
export function outstandingFlags({
  report,
  cells,
}: WithRows): { finding: Finding; number: number; flags: Flags }[] {
  return report.findings.flatMap((finding, at) => {
    const flags = cells.flags.get(finding.id);
    return flags && isOutstanding(finding) ? { finding, number: at + 1, flags } : [];
  });
}

const HEAD = ["finding", "row", "line", "column", "value", "suggestion", "group", "grade"];

/** Every flagged cell as CSV for programs: the values are exactly as they were read. */
export function* flaggedCellsCsv(exported: WithRows): Generator<string> {
  yield* csvChunks([HEAD]);
  yield* csvChunks(flaggedCells(exported));
}

export function* deliveryCellsCsv({ tables }: ExportedDelivery): Generator<string> {
  yield* csvChunks([[...HEAD, "table"]]);
  for (const { name, cells, ...table } of tables)
    if (cells) yield* csvChunks(flaggedCells({ ...table, cells }, name));
}

function* flaggedCells(exported: WithRows, ...table: [name: string] | []): Generator<CsvRecord> {
  const { report, cells, hidesValues } = exported;
  // A share-safe report may have other names for the columns.
  const names = new Map(cells.table.columns.map(({ name }, at) => [name, report.columns[at].name]));
  for (const { finding, flags } of outstandingFlags(exported)) {
    for (const row of flags.rows) {
      const [suggestion, group] = [hidesValues ? undefined : flags.suggest?.(row), flags.groupOf?.(row)];
      for (const column of flags.columns.length > 0 ? flags.columns : [undefined]) {
        const value = column && !hidesValues ? cellAt(column, row) : null;
        yield [
          finding.id,
          row + 1,
          cells.table.lines[row],
          column && names.get(column.name),
          value,
          suggestion?.value,
          group,
          suggestion?.grade,
          ...table,
        ];
      }
    }
  }
}
