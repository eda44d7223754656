import { displayNumber } from "../profile/display.ts";
import type { ColumnSummary } from "../profile/summary.ts";

/** A column's lowest, mean or the like, for people: a timestamp loses its `T`, its milliseconds and a midnight. */
export function displayFigure(column: Pick<ColumnSummary, "type" | "role">, figure: number | string): string {
  if (typeof figure === "number") return displayNumber(column, figure);
  return column.type === "timestamp" ? figure.replace(/T00:00:00$|\.\d+$/, "").replace("T", " ") : figure;
}
