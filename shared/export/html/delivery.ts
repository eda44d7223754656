import { inOrderOfNeed } from "../../delivery/delivery.ts";
import { displayDate } from "../../history/naming.ts";
import { deliveryVerdict, describeLeftOut, describeRelationship } from "../delivery.ts";
import type { ExportedDelivery } from "../exporter.ts";
import { type Markup, markup } from "../markup.ts";
import { reasonOf } from "../reason.ts";
import { pageOf } from "./page.ts";
import { reportBody } from "./report.ts";
import { table } from "./table.ts";

/** An overview, worst first, and then each table's own report. */
export async function deliveryHtml(delivery: ExportedDelivery): Promise<Blob> {
  const { dataset, date, score, passed } = delivery;
  const tables = inOrderOfNeed(delivery.tables);
  const relationships = delivery.relationships.toSorted((a, b) => b.orphans - a.orphans);
  const bodies: Markup[] = [];
  for (const [at, { name, report }] of tables.entries())
    bodies.push(
      markup`<section id="table-${at}">${await reportBody({ ...report, dataset: name })}</section>`,
    );
  const outcomeOf = (hasPassed: boolean) => (hasPassed ? "passed" : "failed");
  const rows = tables.map(({ name, report }, at) => ({
    cells: [
      markup`<a href="#table-${at}">${name}</a>`,
      markup`<span class="${outcomeOf(report.passed)}">${report.verdict}</span>`,
      reasonOf(report),
      report.source.rows,
      report.score,
    ],
  }));
  return pageOf(
    `${dataset}, ${displayDate(date)}`,
    markup`<h1>${dataset}</h1>
<p class="muted">${displayDate(date)}</p>
<div class="verdict"><div class="score ${outcomeOf(passed)}">${score}</div><p class="outcome ${outcomeOf(passed)}">${deliveryVerdict(delivery)}</p></div>
${table(["Table", "Verdict", "Main finding", "Rows", "Score"], rows)}
${describeLeftOut(delivery).map((line) => markup`<p>${line}</p>`)}
${relationships.length > 0 && markup`<h2>Relationships</h2><ul>${relationships.map((held) => markup`<li class="${held.orphans > 0 && "failed"}">${describeRelationship(held)}</li>`)}</ul>`}
${bodies}`,
  );
}
