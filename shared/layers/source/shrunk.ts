import { sum } from "../../basics/lists.ts";
import { count, formatNumber, quoteAll } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { Context } from "../layer.ts";
import { ofSource } from "./detection.ts";

/** A correction may drop the rows that were flagged, and this share of the others. */
const MAX_LOST_SHARE = 0.2;

/** A correction that holds less than the file that it replaces, and so has fewer faults without mending any. */
export function shrunk({ past, table, fingerprint }: Context): Detection[] {
  const { corrected } = past;
  if (!corrected || table.rows === 0) return [];
  const shared = { ...ofSource("shrunk"), reach: 3, seen: fingerprint };
  const detections: Detection[] = [];

  const sound = corrected.rows - sum(corrected.findings.map(({ rows }) => rows));
  if (table.rows < (1 - MAX_LOST_SHARE) * sound) {
    const explanation = {
      headline: "This file has far fewer rows than the one that it replaces",
      example: `: ${formatNumber(table.rows)}, where that had ${formatNumber(corrected.rows)}.`,
    };
    detections.push({ ...shared, explain: () => explanation });
  }
  const names = new Set(table.columns.map(({ name }) => name));
  // Against an earlier date, the adaptive layer reports the columns that are gone.
  const reported = new Set(past.runs.at(-1)?.columns.map(({ name }) => name));
  const lost = corrected.columns
    .map(({ name }) => name)
    .filter((name) => !names.has(name) && !reported.has(name));
  if (lost.length > 0 && table.columns.length < corrected.columns.length) {
    const explanation = {
      headline: `This file lacks ${count(lost.length, "column")} of the one that it replaces`,
      example: `: ${quoteAll(lost)}.`,
    };
    detections.push({
      ...shared,
      subject: "columns",
      facts: { change: "removed" },
      explain: () => explanation,
    });
  }
  return detections;
}
