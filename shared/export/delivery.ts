import { UserError } from "../basics/errors.ts";
import { count, formatNumber, list, quote, quoteAll } from "../basics/wording.ts";
import type { Delivery } from "../delivery/delivery.ts";
import type { Relationship } from "../delivery/plan.ts";
import type { HeldRelationship } from "../delivery/relationships.ts";
import { displayDate } from "../history/naming.ts";
import { narrowed } from "./exporter.ts";
import { pageOf, reportBody } from "./html/report.ts";
import { table } from "./html/table.ts";
import { type Markup, markup } from "./markup.ts";

/** A delivery as programs read it: each table has its own report. */
export function deliveryReport(delivery: Delivery, hidesValues: boolean) {
  const tables = delivery.tables.map(({ name, report }) => ({
    table: name,
    ...narrowed({ report, hidesValues }).report,
  }));
  /** A share-safe report may have other names for the columns. */
  function shown(end: Relationship["from"]) {
    const at = tables.findIndex(({ table: name }) => name === end.table);
    const names = delivery.tables[at].report.columns.map(({ name }) => name);
    return { ...end, columns: end.columns.map((name) => tables[at].columns[names.indexOf(name)].name) };
  }
  // The cause may quote the file.
  const told = (files: Delivery["damaged"]) =>
    files.map(({ name, reason }) => ({ name, reason: hidesValues ? "It was not read." : reason }));
  return {
    version: 1,
    ...delivery,
    tables,
    skipped: told(delivery.skipped),
    damaged: told(delivery.damaged),
    relationships: delivery.relationships.map((held) => ({
      ...held,
      from: shown(held.from),
      to: shown(held.to),
    })),
  };
}
export type DeliveryReport = ReturnType<typeof deliveryReport>;

export function deliveryVerdict({ passed, tables, damaged, missing }: DeliveryReport): string {
  const failed = tables.filter((report) => !report.passed).map((report) => report.table);
  const reasons = [
    failed.length > 0 ? `${quoteAll(failed)} failed` : [],
    damaged.length > 0 ? `${quoteAll(damaged.map(({ name }) => name))} could not be read` : [],
    missing.length > 0 ? `${quoteAll(missing)} did not come` : [],
  ].flat();
  return passed ? `Passed: ${count(tables.length, "table")}` : `Failed: ${list(reasons)}`;
}

export function describeRelationship({ from, to, origin, checked, orphans }: HeldRelationship): string {
  const endOf = ({ table: name, columns }: typeof from) => `${name}.${columns.join("+")}`;
  const found = orphans > 0 ? count(orphans, "orphan") : "no orphans";
  return `${endOf(from)} → ${endOf(to)}: ${found} in ${formatNumber(checked)} (${origin})`;
}

export const describeLeftOut = ({ damaged, skipped }: DeliveryReport): string[] => [
  ...damaged.map(({ name, reason }) => `Damaged: ${quote(name)}. ${reason}`),
  ...skipped.map(({ name, reason }) => `Skipped: ${quote(name)}. ${reason}`),
];

async function deliveryHtml(delivery: DeliveryReport): Promise<Blob> {
  const { dataset, date, score, passed, tables, relationships } = delivery;
  const bodies: Markup[] = [];
  for (const [at, report] of tables.entries())
    bodies.push(
      markup`<section id="table-${at}">${await reportBody({ ...report, dataset: report.table })}</section>`,
    );
  const outcome = passed ? "passed" : "failed";
  const rows = tables.map(({ table: name, verdict, source, score: own }, at) => ({
    cells: [markup`<a href="#table-${at}">${name}</a>`, verdict, source.rows, own],
  }));
  return pageOf(
    `${dataset}, ${displayDate(date)}`,
    markup`<h1>${dataset}</h1>
<p class="muted">${displayDate(date)}</p>
<div class="verdict"><div class="score ${outcome}">${score}</div><p class="outcome ${outcome}">${deliveryVerdict(delivery)}</p></div>
${table(["Table", "Verdict", "Rows", "Score"], rows)}
${describeLeftOut(delivery).map((line) => markup`<p>${line}</p>`)}
${relationships.length > 0 && markup`<h2>Relationships</h2><ul>${relationships.map((held) => markup`<li>${describeRelationship(held)}</li>`)}</ul>`}
${bodies}`,
  );
}

export function deliveryWriterFor(fileName: string): (delivery: DeliveryReport) => Promise<Blob> {
  if (/\.html$/i.test(fileName)) return deliveryHtml;
  if (/\.json$/i.test(fileName))
    return async (delivery) => new Blob([JSON.stringify(delivery, null, 2), "\n"]);
  throw new UserError(
    `A report of several tables is .html or .json. For ${quote(fileName)}, pick one table with --table.`,
  );
}
