import * as z from "zod";
import { INTERVALS } from "../parse/calendar.ts";

const MAX_COLUMNS = 10;

export const ColumnName = z.string().meta({ format: "column" });

export const SomeColumns = z.array(ColumnName).min(1).max(MAX_COLUMNS).describe("Columns");

/** The settings that outliers and patterns share. */
export const groupingSettings = {
  key: ColumnName.optional().describe("Judge each value of this column apart"),
  date: ColumnName.optional().describe("Judge rows against the time before this date column"),
  lookback: z.int().min(0).max(30).default(5).describe("Intervals to look back; 0 for a row's own"),
  interval: z.enum(INTERVALS).default("day").describe("Interval"),
};

export const KEY_AMONG_COLUMNS = { path: ["key"], message: "must not be one of the columns that it splits" };

export const keyStandsApart = ({ key, columns }: { key?: string; columns: string[] }): boolean =>
  key === undefined || !columns.includes(key);
