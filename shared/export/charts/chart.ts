import type { TopLevelSpec } from "vega-lite";
import { shorten } from "../../basics/wording.ts";
import type { Evidence, EvidenceOf } from "../../findings/evidence.ts";
import { OTHER_VALUES } from "../../findings/evidence.ts";
import { bandChart } from "./band.ts";
import { barsChart } from "./bars.ts";
import { spreadChart } from "./spread.ts";

const CHARTED_BREAKS = 3;
const MIN_TELLING_ROWS = 3;
const LONGEST_GIVEN = 22;

/** The table beside the chart names the columns, so here their values do. */
const leadingTo = ({ given, premises }: EvidenceOf<"breaks">["breaks"][number], value: string) =>
  `${shorten(premises.map((premise) => premise.value ?? "(no value)").join(", ") || given, LONGEST_GIVEN)} → ${value}`;

/** Beside all other values as one bar, the flagged ones only repeat the headline. Bars of one or two rows say nothing either. */
export function tellingBars({ of, bars }: EvidenceOf<"bars">) {
  const isPassedAndFailed = of === "rows" && bars.length === 2 && bars[0].isFlagged !== bars[1].isFlagged;
  if (isPassedAndFailed) return undefined;
  const named = bars.filter(({ label, isFlagged }) => isFlagged || label !== OTHER_VALUES);
  const isTelling = named.length > 1 && named.some(({ rows }) => rows >= MIN_TELLING_ROWS);
  return isTelling ? named : undefined;
}

/** The chart for a finding's evidence. Duplicates, changed columns, raw lines and results have none: their table says it all. */
export function chartOf(evidence: Evidence, width: number): TopLevelSpec | undefined {
  switch (evidence.kind) {
    case "bars": {
      const bars = tellingBars(evidence);
      return bars && barsChart(bars, width, evidence.of === "shapes");
    }
    case "spread":
      return spreadChart(evidence, width);
    case "band":
      return bandChart(evidence, width);
    case "breaks":
      // No rows have a value that was only inferred, so there is nothing to count.
      if (evidence.breaks.some(({ inference }) => inference)) return undefined;
      return barsChart(
        evidence.breaks.slice(0, CHARTED_BREAKS).flatMap((violation) => [
          { label: leadingTo(violation, violation.expected), rows: violation.support, isFlagged: false },
          {
            label: leadingTo(violation, violation.actual ?? "(no value)"),
            rows: violation.rows,
            isFlagged: true,
          },
        ]),
        width,
      );
    default:
      return undefined;
  }
}
