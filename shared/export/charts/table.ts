import { capitalize, formatNumber, list } from "../../basics/wording.ts";
import type { Evidence } from "../../findings/evidence.ts";
import { displayDate } from "../../history/naming.ts";
import { speakerOf } from "./spread.ts";

const LISTED_INFERENCES = 4;

export interface EvidenceTable {
  head: string[];
  rows: { cells: (string | number | null | undefined)[]; isFlagged?: boolean }[];
  /** Whether it tells more than the chart does. If not, it is there for those who cannot see the chart. */
  addsToChart: boolean;
}

/** A finding's evidence as a table. */
export function tableOf(evidence: Evidence): EvidenceTable {
  const table = (head: string[], rows: EvidenceTable["rows"], addsToChart = false) => ({
    head,
    rows,
    addsToChart,
  });
  switch (evidence.kind) {
    case "bars":
      return table(
        [evidence.of === "shapes" ? "Shape" : "Value", "Rows"],
        evidence.bars.map(({ label, rows, isFlagged }) => ({ cells: [label, rows], isFlagged })),
      );
    case "spread": {
      const speak = speakerOf(evidence);
      if (evidence.boxes.length === 0) {
        const { from, to, rows: bins } = evidence.histogram;
        const edge = (at: number) => speak(from + (at * (to - from)) / bins.length);
        return table(
          ["From", "To", "Rows"],
          bins.map((rows, at) => ({ cells: [edge(at), edge(at + 1), rows] })),
        );
      }
      const rows = evidence.boxes.map(({ label, low, median, high, flagged }) => ({
        cells: [
          label || "All rows",
          speak(low),
          speak(median),
          speak(high),
          list(flagged.map((value) => speak(value))),
        ],
      }));
      return table(["Among", "Expected from", "Median", "Expected to", "Flagged"], rows);
    }
    case "band": {
      // A count cannot be 512.589, so its band is given by the whole numbers inside it.
      const isWhole = evidence.points.every(({ value }) => Number.isInteger(value));
      const bound = (limit: number | undefined, inwards: (limit: number) => number) =>
        limit === undefined ? undefined : isWhole ? inwards(limit) : limit;
      const rows = evidence.points.map(({ date, value, low, high, isFlagged }) => ({
        cells: [displayDate(date), value, bound(low, Math.ceil), bound(high, Math.floor)],
        isFlagged,
      }));
      return table(["Run", capitalize(evidence.label), "Expected from", "Expected to"], rows);
    }
    case "breaks": {
      // What an inference rests on is in the finding's own rows.
      if (evidence.breaks.every(({ inference }) => inference)) {
        const rows = evidence.breaks.map(({ actual, expected }) => ({ cells: [actual, expected] }));
        return table(["Found", "Expected"], rows.slice(0, LISTED_INFERENCES), rows.length > 1);
      }
      const rows = evidence.breaks.map(({ given, expected, support, actual, rows }) => ({
        cells: [given, expected, support, actual, rows],
      }));
      return table(["Given", "Expected", "Rows that agree", "Found", "Rows"], rows, true);
    }
    case "groups": {
      const rows = evidence.groups.map(({ group, size, score, agreeing }) => ({
        cells: [group, size, score, list(agreeing)],
      }));
      return table(
        ["Group", "Rows", "Score", "Same in"],
        rows,
        evidence.groups.some(({ score }) => score < 100),
      );
    }
    case "changes":
      return table(
        ["Before", "Now"],
        evidence.changes.map(({ before, after }) => ({ cells: [before ?? null, after ?? null] })),
        true,
      );
    case "table": {
      const more = evidence.total - evidence.rows.length;
      const rest =
        more > 0 ? [evidence.columns.map((_, at) => (at === 0 ? `${formatNumber(more)} more` : ""))] : [];
      return table(
        evidence.columns,
        [...evidence.rows, ...rest].map((cells) => ({ cells })),
        true,
      );
    }
    case "lines": {
      const fields = evidence.lines[0]?.cells.map((_, at) => `Field ${formatNumber(at + 1)}`) ?? [];
      return table(
        ["Line", ...fields],
        evidence.lines.map(({ line, cells, isFlagged }) => ({ cells: [line, ...cells], isFlagged })),
        true,
      );
    }
  }
}
