import type { Config } from "vega-lite";

/** Charts are grey with the problem coloured. They name the page's tokens, so one drawing serves light and dark. */
export const INK = {
  text: "var(--text)",
  muted: "var(--muted)",
  line: "var(--line)",
  surface: "var(--surface)",
  odd: "var(--fail)",
};
export const QUIET_OPACITY = 0.45;

const FONT = '"IBM Plex Sans", system-ui, sans-serif';
export const MONO = '"IBM Plex Mono", ui-monospace, monospace';

export const CONFIG: Config = {
  font: FONT,
  background: "transparent",
  padding: { left: 1, right: 1, top: 6, bottom: 2 },
  view: { stroke: null },
  text: { fontSize: 12, color: INK.text },
  axis: {
    title: null,
    grid: false,
    labelFontSize: 12,
    labelColor: INK.muted,
    domainColor: INK.line,
    tickColor: INK.line,
    gridColor: INK.line,
  },
  // The page names each chart as one image, so its parts stay out of the way of screen readers.
  aria: false,
  mark: { aria: false },
};

export const oddOrQuiet = {
  color: { condition: { test: "datum.isFlagged", value: INK.odd }, value: INK.muted },
  opacity: { condition: { test: "datum.isFlagged", value: 1 }, value: QUIET_OPACITY },
} as const;
