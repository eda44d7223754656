import { join } from "node:path";
import { csv, times } from "./check.ts";
import { day } from "./deliveries.ts";

/** Four runs and one acceptance. It stands for users' histories, and must never be made again. */
export const SAMPLE_FOLDER = join(import.meta.dirname, "../fixtures/history-format-1");
export const SAMPLE_PLAN = { outliers: [{ columns: ["price"], date: "day" }] };

/** The file of one day, whose first prices are given. */
export const sampleFile = (number: number, rows: number, ...prices: unknown[]): string =>
  csv("id,day,price", ...times(rows, (at) => [at + 1, day(number), prices[at] ?? 10 + (at % 4)]));
