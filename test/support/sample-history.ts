import { rmSync } from "node:fs";
import { join } from "node:path";
import { historyIn } from "../../cli/history.ts";
import { csv, times } from "./check.ts";
import { day, series } from "./deliveries.ts";

export const SAMPLE_FOLDER = join(import.meta.dirname, "../fixtures/history-format-1");
export const SAMPLE_PLAN = { outliers: [{ columns: ["price"], date: "day" }] };

/** The file of one day, whose first prices are given. */
export const sampleFile = (number: number, rows: number, ...prices: unknown[]): string =>
  csv("id,day,price", ...times(rows, (at) => [at + 1, day(number), prices[at] ?? 10 + (at % 4)]));

/** Four runs and one acceptance. Once a format is released, its sample stands for users' histories and must stay. */
export async function remakeSample(): Promise<void> {
  rmSync(SAMPLE_FOLDER, { recursive: true, force: true });
  const files = times(4, (number) => sampleFile(number, 40, "twelve"));
  const { runs, decide } = await series(files, SAMPLE_PLAN, historyIn(SAMPLE_FOLDER));
  await decide(runs[0].finding("invalid"), "accepted", { note: "A dozen" });
}
