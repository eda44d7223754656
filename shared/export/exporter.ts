import { count, formatNumber } from "../basics/wording.ts";
import type { Checked } from "../check/check.ts";
import type { Report } from "../check/report.ts";
import type { Delivery } from "../delivery/delivery.ts";
import type { HeldRelationship, LeftOut } from "../history/membership.ts";
import { SafeNames } from "./safe-names.ts";
import { withoutValues } from "./share-safe.ts";

export interface Exported {
  report: Report;
  /** The run's rows, while its file is at hand. Without them, an export has each finding's examples and says so. */
  cells?: Pick<Checked, "table" | "flags">;
  /** The ids of the findings to export, if not all. */
  picked?: readonly string[];
  /** Share-safe: counts, shapes and row numbers, and no value from the file. */
  hidesValues?: boolean;
}

/** A delivery's runs, fresh or stored. */
export interface ExportedDelivery extends Delivery<ExportedTable>, Pick<Exported, "picked" | "hidesValues"> {}

export interface ExportedTable extends Exported {
  name: string;
}

export interface Exporter {
  extension: string;
  title: string;
  /** Who it is for. */
  about: string;
  /** It has nothing to say without the run's file. */
  needsRows?: boolean;
  /** It is for the sender, and a workbook of the rows concerned goes with it. */
  isLetter?: boolean;
  write(exported: Exported): Promise<Blob>;
  writeDelivery(delivery: ExportedDelivery): Promise<Blob>;
}

/** The same, with a report that holds only what was asked for and says so. */
export function narrowed(exported: Exported): Exported {
  const { report, picked, hidesValues } = exported;
  const findings = report.findings.filter(({ id }) => picked?.includes(id) ?? true);
  const omissions = [
    findings.length < report.findings.length
      ? `This shows ${formatNumber(findings.length)} of the run's ${count(report.findings.length, "finding")}. The score counts them all.`
      : [],
    hidesValues ? "Values from the file are left out, so that this can be shared." : [],
  ].flat();
  // What is new or gone can be counted only over all findings.
  const previous = findings.length < report.findings.length ? undefined : report.previous;
  const chosen = omissions.length > 0 ? { ...report, findings, previous, omissions } : report;
  return { ...exported, report: hidesValues ? withoutValues(chosen) : chosen };
}

export function narrowedDelivery(delivery: ExportedDelivery): ExportedDelivery {
  const { tables, relationships, skipped, damaged, picked, hidesValues } = delivery;
  function safeEnd({ table, columns }: HeldRelationship["from"]) {
    const report = tables.find(({ name }) => name === table)?.report;
    return { table, columns: columns.map(report ? new SafeNames(report).column : () => "a column") };
  }
  // The cause may quote the file.
  const withoutCause = ({ name }: LeftOut) => ({ name, reason: "It was not read." });
  return {
    ...delivery,
    tables: tables.map(({ name, report, cells }) => ({
      name,
      ...narrowed({ report, cells, picked, hidesValues }),
    })),
    ...(hidesValues && {
      relationships: relationships.map((held) => ({
        ...held,
        from: safeEnd(held.from),
        to: safeEnd(held.to),
      })),
      skipped: skipped.map(withoutCause),
      damaged: damaged.map(withoutCause),
    }),
  };
}
