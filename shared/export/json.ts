import { chunks } from "../basics/lists.ts";
import type { Report } from "../check/report.ts";
import type { Exported, ExportedDelivery } from "./exporter.ts";

const LINES_PER_PIECE = 10_000;

/** A document's JSON, with these pieces inside the empty list that starts with `opening`. */
function* filledIn(document: object, opening: string, pieces: Iterable<string>): Generator<string> {
  const json = JSON.stringify(document, null, 2);
  const cut = json.indexOf(opening) + opening.length;
  yield json.slice(0, cut);
  yield* pieces;
  yield json.slice(cut);
}

function* ended(pieces: Iterable<string>): Generator<string> {
  yield* pieces;
  yield "\n";
}

function reportPieces(report: Report): Generator<string> {
  const { skipped } = report.source;
  function* lines() {
    for (const [at, some] of chunks(skipped, LINES_PER_PIECE).entries())
      yield (at > 0 ? "," : "") + some.map((line) => `\n      ${JSON.stringify(line)}`).join();
    if (skipped.length > 0) yield "\n    ";
  }
  return filledIn({ ...report, source: { ...report.source, skipped: [] } }, '\n    "skipped": [', lines());
}

/** The report in pieces, since with millions of skipped lines it is longer than a string can be. */
export const jsonOfReport = (report: Report): Generator<string> => ended(reportPieces(report));

/** A delivery as programs read it: each table has its own report. */
export const deliveryReport = (delivery: ExportedDelivery) => ({
  version: 1 as const,
  dataset: delivery.dataset,
  date: delivery.date,
  passed: delivery.passed,
  score: delivery.score,
  tables: delivery.tables.map(({ name, report }) => ({ table: name, ...report })),
  relationships: [...delivery.relationships],
  skipped: [...delivery.skipped],
  damaged: [...delivery.damaged],
  missing: [...delivery.missing],
});
export type DeliveryReport = ReturnType<typeof deliveryReport>;

export function jsonOfDelivery(delivery: DeliveryReport): Generator<string> {
  function* tables() {
    for (const [at, report] of delivery.tables.entries()) {
      yield at > 0 ? ",\n    " : "\n    ";
      for (const piece of reportPieces(report)) yield piece.replaceAll("\n", "\n    ");
    }
    yield "\n  ";
  }
  return ended(filledIn({ ...delivery, tables: [] }, '\n  "tables": [', tables()));
}

const blobOf = (pieces: Iterable<string>) =>
  new Blob(
    Array.from(pieces, (piece) => new Blob([piece])),
    { type: "application/json" },
  );

export const jsonReport = ({ report }: Exported): Blob => blobOf(jsonOfReport(report));

export const deliveryJson = (delivery: ExportedDelivery): Blob =>
  blobOf(jsonOfDelivery(deliveryReport(delivery)));
