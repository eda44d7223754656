import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { count, quote } from "../../basics/wording.ts";
import { INTERVALS } from "../../parse/calendar.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { requireColumn } from "../../table/lookup.ts";
import { withImpliedValues } from "../implied.ts";
import { type Context, defineLayer, type Findings } from "../layer.ts";
import { compare } from "../lookback/compare.ts";
import { windowOf } from "../lookback/window.ts";
import { oncePerFact } from "../once.ts";
import { ColumnName, groupingSettings, KEY_AMONG_COLUMNS, keyStandsApart } from "../settings.ts";
import { unusualCategories } from "./categories.ts";
import { besideConstant } from "./constant.ts";
import { canBeFar, farValues } from "./far.ts";
import { outsideFences } from "./fences.ts";
import { farWithinGroups, withoutLargeRows } from "./grouped.ts";
import { withFarRowsApart } from "./rows.ts";
import { breaksInSeries, withoutJointLeaps } from "./series.ts";
import { loneZeros } from "./zeros.ts";

const MULTIPLIERS = { low: 3, medium: 1.5, high: 1 };

const Tuning = z.strictObject({
  sensitivity: z.enum(["low", "medium", "high"]).optional().describe("Sensitivity"),
  unit: z.number().min(0).optional().describe("Let go what is less than this past a fence"),
});

const OutlierEntry = z
  .strictObject({
    columns: z.array(ColumnName).min(1).describe("Columns"),
    q1: z.number().min(0.01).max(0.45).default(0.25).describe("Lower quantile"),
    q3: z.number().min(0.55).max(0.99).default(0.75).describe("Upper quantile"),
    multiplier: z
      .number()
      .min(0)
      .default(1.5)
      .describe("Distance of the fences, in spreads between the quantiles"),
    ...groupingSettings,
    by: z.enum(INTERVALS).optional().describe("Size of a bin, if finer than the interval"),
    categorical: z.boolean().default(false).describe("Judge text columns too"),
    tuning: z.record(ColumnName, Tuning).optional().describe("Tuning by column"),
  })
  .refine(keyStandsApart, KEY_AMONG_COLUMNS)
  .refine(({ by, interval }) => INTERVALS.indexOf(by ?? interval) <= INTERVALS.indexOf(interval), {
    path: ["by"],
    message: "must not be longer than the interval",
  });

export const outliers = defineLayer({
  name: "outliers",
  title: "Outliers",
  about: "Finds numbers and dates that lie far from the rest, such as an amount with three zeros too many.",
  dimension: "accuracy",
  settings: z.array(OutlierEntry),

  async auto(context) {
    const columns = context.table.columns.filter(canBeFar);
    const inEach = (detector: typeof farValues) => columns.flatMap((column) => detector(context, column));
    const far = withFarRowsApart(inEach(farValues), context.table, columns.length);
    const detections = [
      ...withoutJointLeaps(inEach(breaksInSeries)),
      ...inEach(loneZeros),
      ...context.table.columns.flatMap((column) => besideConstant(context, column)),
      ...oncePerFact(far.filter(({ standing }) => !standing)),
      ...withoutLargeRows(inEach(farWithinGroups)),
      ...far.filter(({ standing }) => standing),
    ];
    return {
      columns,
      detections: detections.map((detection) => withImpliedValues(detection, context.table)),
      message:
        columns.length > 0
          ? `Values far from the rest, in ${count(columns.length, "column")} of measurements and dates.`
          : "No column holds measurements or dates.",
    };
  },

  async manual(context, entries) {
    const found: Required<Pick<Findings, "detections" | "memories">> = { detections: [], memories: [] };
    const columns = new Set<ColumnProfile>();
    for (const [at, entry] of entries.entries()) {
      for (const name of new Set(entry.columns)) {
        const column = requireColumn(context.table.columns, name, `outliers[${at}].columns`);
        const { detections, memories } = await checkColumn(context, column, entry, `outliers[${at}]`);
        found.detections.push(...detections);
        found.memories.push(...memories);
        columns.add(column);
      }
    }
    return {
      ...found,
      columns: [...columns],
      message: `Fences as set, in ${count(columns.size, "column")}.`,
    };
  },
});

async function checkColumn(
  context: Context,
  column: ColumnProfile,
  entry: z.infer<typeof OutlierEntry>,
  place: string,
) {
  const named = (name: string, setting: string) =>
    requireColumn(context.table.columns, name, `${place}.${setting}`);
  const key = entry.key === undefined ? undefined : named(entry.key, "key");
  const window = windowOf(context, entry, place);
  const [, tuning] =
    Object.entries(entry.tuning ?? {}).find(([name]) => named(name, "tuning") === column) ?? [];
  const isNumeric =
    column.statistics !== undefined &&
    !(entry.categorical && (column.type === "text" || column.role === "code"));
  if (!isNumeric && !entry.categorical && column.role !== "empty") {
    throw new UserError(
      `${place}.columns: ${quote(column.name)} holds text. Judge it as categorical, or set its type.`,
    );
  }

  const comparison = await compare(
    context,
    { layer: "outliers", column, keys: key ? [key] : [], isNumeric },
    window,
  );
  const compared = { column, key, window, comparison };
  const multiplier = tuning?.sensitivity ? MULTIPLIERS[tuning.sensitivity] : entry.multiplier;
  const detections = isNumeric
    ? await outsideFences(context, compared, { ...entry, multiplier, unit: tuning?.unit ?? 0 })
    : await unusualCategories(context, compared);
  return { detections, memories: comparison.memories };
}
