import * as z from "zod";
import type { Progress } from "../basics/progress.ts";
import { COLUMN_TYPES, type ColumnType } from "../parse/types.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { Table } from "../read/table.ts";
import { requireColumn } from "../table/lookup.ts";
import { type Role, roleOf } from "./roles.ts";
import { type Statistics, statisticsOf } from "./statistics.ts";
import { type SurveyedColumn, survey } from "./survey.ts";
import { type TypedColumn, typeColumns } from "./typing.ts";

export const ColumnSettings = z.strictObject({
  type: z.enum(COLUMN_TYPES).optional().describe("Read the column as this type"),
  tags: z.array(z.string()).optional(),
});
export type ColumnSettings = z.infer<typeof ColumnSettings>;

export interface ColumnProfile extends TypedColumn {
  role: Role;
  /** The rows that hold something, but not of the column's type. */
  invalid: number;
  /** Over the values that read as the column's leaning. */
  statistics?: Statistics;
}

export interface Profile<Column = ColumnProfile> extends Omit<Table, "columns"> {
  columns: Column[];
}

export interface ProfileSettings {
  read?: ReadSettings;
  columns?: Record<string, ColumnSettings>;
}

/** Gives every column its type and its values as that type. */
export async function typeTable(
  table: Table,
  settings: ProfileSettings,
  progress: Progress,
): Promise<Profile<TypedColumn>> {
  const chosen = new Map<object, ColumnType>();
  for (const [name, { type }] of Object.entries(settings.columns ?? {})) {
    if (type) chosen.set(requireColumn(table.columns, name, "columns"), type);
  }
  const surveyed: SurveyedColumn[] = [];
  for (const [at, column] of table.columns.entries()) {
    await progress({ label: "Profiling columns", done: at / table.columns.length });
    surveyed.push(survey(column));
  }
  const typings = typeColumns(
    surveyed,
    table.columns.map((column) => chosen.get(column)),
    settings.read ?? {},
    table.read,
  );
  const columns = surveyed.map((column, at) => ({ ...column, ...typings[at] }));
  const typed = columns.filter(({ type }) => type !== "text");
  const shown = [
    ...typed.filter(({ rival }) => rival),
    ...typed.filter(({ hasStoredNumbers }) => !hasStoredNumbers),
  ];
  const read = {
    ...table.read,
    decimal: settings.read?.decimal ?? shown.find(({ decimal }) => decimal)?.decimal,
    dateOrder: settings.read?.dateOrder ?? [...shown, ...typed].find(({ dateOrder }) => dateOrder)?.dateOrder,
  };
  return { ...table, read, columns };
}

export function profileTable(typed: Profile<TypedColumn>): Profile {
  const columns = typed.columns.map((column) => ({
    ...column,
    role: roleOf(column),
    invalid: column.type === "text" ? 0 : typed.rows - column.nulls - column.empties - column.valid,
    statistics: statisticsOf(column),
  }));
  return { ...typed, columns };
}
