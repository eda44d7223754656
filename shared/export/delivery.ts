import { count, formatNumber, plural, quote, quoteAll } from "../basics/wording.ts";
import type { HeldRelationship, Relationship } from "../history/membership.ts";
import type { ExportedDelivery } from "./exporter.ts";
import { exporterFor } from "./index.ts";

/** Writes one report on all of a delivery's tables, in the format of the file's extension. */
export const deliveryWriterFor = (fileName: string): ((delivery: ExportedDelivery) => Promise<Blob>) =>
  exporterFor(fileName).writeDelivery;

export function deliveryVerdict({
  passed,
  tables,
  damaged,
  missing,
}: Pick<ExportedDelivery, "passed" | "damaged" | "missing"> & {
  tables: readonly { name: string; report: { passed: boolean } }[];
}): string {
  const failed = tables.filter(({ report }) => !report.passed).map(({ name }) => name);
  const reasons = [
    failed.length > 0 ? `${plural(failed.length, "the table", "the tables")} ${quoteAll(failed)}` : [],
    damaged.length > 0 ? `${quoteAll(damaged.map(({ name }) => name))} could not be read` : [],
    missing.length > 0 ? `${quoteAll(missing)} did not come` : [],
  ].flat();
  return passed ? `Passed: ${count(tables.length, "table")}` : `Failed: ${reasons.join("; ")}`;
}

export const describeEnd = ({ table, columns }: Relationship["from"]): string =>
  `${table}.${columns.join("+")}`;

export function describeRelationship({ from, to, origin, checked, orphans }: HeldRelationship): string {
  const found = orphans > 0 ? count(orphans, "orphan") : "no orphans";
  return `${describeEnd(from)} → ${describeEnd(to)}: ${found} in ${formatNumber(checked)} (${origin})`;
}

export const describeLeftOut = ({
  missing,
  damaged,
  skipped,
}: Pick<ExportedDelivery, "missing" | "damaged" | "skipped">): string[] => [
  ...missing.map((name) => `Missing: ${quote(name)}.`),
  ...damaged.map(({ name, reason }) => `Damaged: ${quote(name)}. ${reason}`),
  ...skipped.map(({ name, reason }) => `Skipped: ${quote(name)}. ${reason}`),
];
