import { chunks } from "../basics/lists.ts";
import type { Report } from "../check/report.ts";
import type { Exported } from "./exporter.ts";

const LINES_PER_PIECE = 10_000;

/** The report in pieces, since with millions of skipped lines it is longer than a string can be. */
export function* jsonOfReport(report: Report): Generator<string> {
  const { skipped } = report.source;
  const json = `${JSON.stringify({ ...report, source: { ...report.source, skipped: [] } }, null, 2)}\n`;
  const opening = '\n    "skipped": [';
  const cut = json.indexOf(opening) + opening.length;
  yield json.slice(0, cut);
  for (const [at, lines] of chunks(skipped, LINES_PER_PIECE).entries())
    yield (at > 0 ? "," : "") + lines.map((line) => `\n      ${JSON.stringify(line)}`).join();
  yield (skipped.length > 0 ? "\n    " : "") + json.slice(cut);
}

export const jsonReport = async ({ report }: Exported): Promise<Blob> =>
  new Blob(
    Array.from(jsonOfReport(report), (piece) => new Blob([piece])),
    { type: "application/json" },
  );
