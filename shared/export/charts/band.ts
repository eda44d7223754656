import type { TopLevelSpec } from "vega-lite";
import type { EvidenceOf } from "../../findings/evidence.ts";
import { INK } from "./style.ts";

const HEIGHT = 170;
const AXIS_WIDTH = 60;
const LABEL_WIDTH = 96;
/** With more runs than this, only the flagged ones get a dot. */
const MAX_DOTS = 60;

/** A metric from run to run, over the band that each run was held to. */
export function bandChart({ points }: Pick<EvidenceOf<"band">, "points">, width: number): TopLevelSpec {
  const all = points.flatMap(({ value, low = value, high = value }) => [value, low, high]);
  const [least, most] = [Math.min(...all), Math.max(...all)];
  const values = points.map((point, at) => ({ ...point, at, from: at - 0.5, to: at + 0.5 }));
  const banded: Record<"from" | "to" | "low" | "high", number>[] = [];
  for (const point of values.filter(({ low, high }) => (low ?? high) !== undefined)) {
    const { from, to, low = least, high = most } = point;
    const last = banded.at(-1);
    // Runs with the same band share one shape, or seams would show between them.
    if (last?.to === from && last.low === low && last.high === high) last.to = to;
    else banded.push({ from, to, low, high });
  }
  const every = Math.ceil((points.length * LABEL_WIDTH) / (width - AXIS_WIDTH));
  const labelled = values
    .filter(({ at }) => (points.length - 1 - at) % every === 0)
    .map(({ at, date }) => ({ at, day: date.slice(0, 10) }));

  const x = (field: string) =>
    ({
      field,
      type: "quantitative",
      axis: null,
      scale: { domain: [-0.5, points.length - 0.5] as number[], nice: false },
    }) as const;
  const y = (field: string) =>
    ({
      field,
      type: "quantitative",
      scale: { zero: false },
      axis: {
        grid: true,
        domain: false,
        ticks: false,
        tickCount: 4,
        labelPadding: 6,
        ...(least === most && { format: ",~f" }),
      },
    }) as const;
  const dots = values.filter(({ isFlagged }) => isFlagged || points.length <= MAX_DOTS);
  return {
    width,
    height: HEIGHT,
    autosize: { type: "fit-x", contains: "padding" },
    layer: [
      {
        data: { values: banded },
        mark: { type: "rect", color: INK.muted, opacity: 0.14 },
        encoding: { x: x("from"), x2: { field: "to" }, y: y("low"), y2: { field: "high" } },
      },
      {
        data: { values },
        mark: { type: "line", color: INK.muted, strokeWidth: 1.5 },
        encoding: { x: x("at"), y: y("value") },
      },
      {
        data: { values: dots },
        mark: { type: "circle", opacity: 1 },
        encoding: {
          x: x("at"),
          y: y("value"),
          color: { condition: { test: "datum.isFlagged", value: INK.odd }, value: INK.muted },
          size: { condition: { test: "datum.isFlagged", value: 90 }, value: 30 },
        },
      },
      {
        data: { values: labelled },
        mark: { type: "text", y: HEIGHT + 16, color: INK.muted },
        encoding: { x: x("at"), text: { field: "day" } },
      },
    ],
  };
}
