import type { TopLevelSpec } from "vega-lite";
import { formatNumber, shorten, visible } from "../../basics/wording.ts";
import { INK, MONO, oddOrQuiet } from "./style.ts";

const ROW_HEIGHT = 24;
const CHARACTER_WIDTH = 7.2;
const COUNT_WIDTH = 64;

export interface Bar {
  label: string;
  rows: number;
  isFlagged: boolean;
}

/** Labelled bars, placed by position, so that the user's text is never a key or a field name. */
export function barsChart(bars: readonly Bar[], width: number, isCode = false): TopLevelSpec {
  // Without a canvas Vega can only guess how wide a text is, and would cut it too short.
  const labels = bars.map(({ label }) =>
    shorten(
      visible(label).replace(/^ +| +$| {2,}/g, (spaces) => "␣".repeat(spaces.length)),
      Math.floor(width / 2 / CHARACTER_WIDTH),
    ),
  );
  const start = Math.min(width / 2, CHARACTER_WIDTH * Math.max(...labels.map(({ length }) => length))) + 12;
  const most = Math.max(1, ...bars.map(({ rows }) => rows));
  const values = bars.map(({ rows, isFlagged }, at) => ({
    label: labels[at],
    count: formatNumber(rows),
    isFlagged,
    middle: (at + 0.5) * ROW_HEIGHT,
    start,
    // One row in a million must still be seen.
    end: start + Math.max(rows > 0 ? 2 : 0, (rows / most) * (width - start - COUNT_WIDTH)),
  }));
  const pixels = (field: string) => ({ field, type: "quantitative", scale: null, axis: null }) as const;
  return {
    width,
    height: bars.length * ROW_HEIGHT,
    data: { values },
    encoding: { y: pixels("middle") },
    layer: [
      {
        mark: { type: "rule", strokeWidth: 14 },
        encoding: { x: pixels("start"), x2: { field: "end" }, ...oddOrQuiet },
      },
      {
        mark: { type: "text", align: "left", x: 0, font: isCode ? MONO : undefined },
        encoding: { text: { field: "label" } },
      },
      {
        mark: { type: "text", align: "left", dx: 6, color: INK.muted },
        encoding: { x: pixels("end"), text: { field: "count" } },
      },
    ],
  };
}
