import type { TopLevelSpec } from "vega-lite";
import { formatNumber } from "../../basics/wording.ts";
import type { EvidenceOf } from "../../findings/evidence.ts";
import { elapsedTime, isoDate } from "../../parse/calendar.ts";
import { formatUngrouped } from "../../profile/display.ts";
import { INK, QUIET_OPACITY } from "./style.ts";

const HISTOGRAM_HEIGHT = 72;
const BOX_HEIGHT = 58;
const LABEL_WIDTH = 80;
/** Values further out than this many widths of the bulk are drawn at the edge, as arrows. */
const MARGIN = 0.5;

const SPOKEN = {
  number: formatNumber,
  moment: isoDate,
  time: (timestamp: number) => elapsedTime(timestamp).slice(0, 8),
};

export const speakerOf = ({ scale, isUngrouped }: EvidenceOf<"spread">): ((value: number) => string) =>
  isUngrouped && scale === "number" ? formatUngrouped : SPOKEN[scale];

/** A histogram of the bulk, and under it a box with its fences for each key, with the flagged values beyond them. */
export function spreadChart(evidence: EvidenceOf<"spread">, width: number): TopLevelSpec {
  const { histogram, boxes, scale, isUngrouped } = evidence;
  const speak = speakerOf(evidence);
  const [from, to] = [
    Math.min(histogram.from, ...boxes.map(({ low }) => low)),
    Math.max(histogram.to, ...boxes.map(({ high }) => high)),
  ];
  const span = to - from || Math.abs(to) || 1;
  const all = boxes.flatMap(({ flagged }) => flagged);
  const left = Math.max(from - MARGIN * span, Math.min(from, ...all)) - span / 50;
  const right = Math.min(to + MARGIN * span, Math.max(to, ...all)) + span / 50;

  const step = (histogram.to - histogram.from) / histogram.rows.length || span / 50;
  const tallest = Math.max(1, ...histogram.rows);
  const bins = histogram.rows.flatMap((rows, at) =>
    rows > 0
      ? {
          from: histogram.from + at * step,
          to: histogram.from + (at + 0.94) * step,
          y: HISTOGRAM_HEIGHT - Math.max(1, (HISTOGRAM_HEIGHT * rows) / tallest),
          base: HISTOGRAM_HEIGHT,
        }
      : [],
  );
  const rows = boxes.map((box, at) => {
    const range = box.low === box.high ? speak(box.low) : `${speak(box.low)} to ${speak(box.high)}`;
    const caption = `${box.label ? `${box.label}: expected` : "Expected"} ${range}`;
    return { ...box, caption, y: HISTOGRAM_HEIGHT + (at + 0.62) * BOX_HEIGHT };
  });
  const points = rows.flatMap(({ flagged, y }) =>
    flagged.map((value) => ({
      y,
      value: Math.max(left, Math.min(right, value)),
      shape: value > right ? "triangle-right" : value < left ? "triangle-left" : "circle",
    })),
  );
  const extremes = rows.flatMap(({ flagged, low, high, y }) => [
    ...flagged
      .slice(0, 1)
      .filter((value) => value < low)
      .map((value) => ({ y, value: Math.max(left, value), text: speak(value), align: "left" })),
    ...flagged
      .slice(-1)
      .filter((value) => value > high)
      .map((value) => ({ y, value: Math.min(right, value), text: speak(value), align: "right" })),
  ]);

  const axis = {
    tickCount: Math.min(5, Math.floor(width / LABEL_WIDTH)),
    labelOverlap: true,
    labelFlush: true,
    format: scale === "time" ? "%H:%M" : isUngrouped && scale === "number" ? "~f" : undefined,
  };
  const x = (field: string) =>
    scale === "number"
      ? ({
          field,
          type: "quantitative",
          axis,
          scale: { domain: [left, right] as number[], nice: false, zero: false },
        } as const)
      : ({
          field,
          type: "temporal",
          axis,
          // As plain times, Vega-Lite would convert the domain for `x` and not for `x2`, and warn of the conflict.
          scale: { type: "utc", domain: { expr: `[${left}, ${right}]` } },
        } as const);
  const y = { field: "y", type: "quantitative", scale: null, axis: null } as const;
  const ofBoxes = { values: rows.map(({ flagged: _, ...row }) => row) };
  const tick = (field: string, color: string, size: number) =>
    ({
      data: ofBoxes,
      mark: { type: "tick", orient: "vertical", color, size, thickness: 2, opacity: 1 },
      encoding: { x: x(field), y },
    }) as const;
  return {
    width,
    height: HISTOGRAM_HEIGHT + boxes.length * BOX_HEIGHT + 8,
    layer: [
      {
        data: { values: bins },
        mark: { type: "rect", color: INK.muted, opacity: QUIET_OPACITY },
        encoding: { x: x("from"), x2: { field: "to" }, y, y2: { field: "base" } },
      },
      {
        data: ofBoxes,
        mark: { type: "rule", color: INK.muted },
        encoding: { x: x("low"), x2: { field: "high" }, y },
      },
      {
        data: ofBoxes,
        mark: { type: "rule", color: INK.muted, strokeWidth: 12 },
        encoding: { x: x("q1"), x2: { field: "q3" }, y },
      },
      tick("median", INK.surface, 12),
      tick("low", INK.text, 14),
      tick("high", INK.text, 14),
      {
        data: ofBoxes,
        mark: { type: "text", align: "left", x: 0, dy: -18, color: INK.muted },
        encoding: { y, text: { field: "caption" } },
      },
      {
        data: { values: points },
        mark: { type: "point", filled: true, size: 70, color: INK.odd, opacity: 0.9 },
        encoding: { x: x("value"), y, shape: { field: "shape", scale: null } },
      },
      {
        data: { values: extremes },
        mark: { type: "text", dy: 16, color: INK.odd, align: { expr: "datum.align" } },
        encoding: { x: x("value"), y, text: { field: "text" } },
      },
    ],
  };
}
