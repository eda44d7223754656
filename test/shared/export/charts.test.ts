import { expect, test, vi } from "vitest";
import { chartOf } from "../../../shared/export/charts/chart.ts";
import { draw } from "../../../shared/export/charts/draw.ts";

test("a spread of dates is drawn along its axis, without a warning on the console", async () => {
  const warn = vi.spyOn(console, "warn");
  const [far, low, q1, median, q3, high] = [1, 10, 12, 13, 14, 16].map((day) => Date.UTC(2026, 0, day));
  const histogram = { from: low, to: high, rows: [3, 9, 4] };
  const boxes = [{ label: "", low, q1, median, q3, high, flagged: [far] }];
  const svg = await draw(chartOf({ kind: "spread", scale: "moment", histogram, boxes }, 600));
  // Its axis has ticks only if the scale has a domain.
  expect(svg).toMatch(/>(?:Mon|Jan) 1\d</);
  expect(warn).not.toHaveBeenCalled();
});
