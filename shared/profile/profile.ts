import * as z from "zod";
import { COLUMN_TYPES, type ColumnType } from "../parse/types.ts";
import type { ReadSettings } from "../read/settings.ts";
import type { SourceColumn, Table } from "../read/table.ts";
import { Cache } from "../table/cache.ts";
import { findColumn, requireColumn } from "../table/lookup.ts";
import { type AnalysisServices, analyzeColumns } from "./analysis.ts";
import { type KindName, kindOfColumn } from "./kinds.ts";
import { ROLES, type Role, roleOf } from "./roles.ts";
import { type TypedColumn, typeColumns } from "./typing.ts";

export const ColumnSettings = z.strictObject({
  type: z.enum(COLUMN_TYPES).optional().describe("Read the column as this type"),
  ifPresent: z.boolean().optional().describe("The column may be absent"),
  role: z.enum(ROLES).optional().describe("What the column is for"),
  tags: z.array(z.string()).optional(),
});
export type ColumnSettings = z.infer<typeof ColumnSettings>;

export interface ColumnProfile extends TypedColumn {
  role: Role;
  kind?: KindName;
  /** The rows that hold something, but not of the column's type. */
  invalid: number;
}

export interface Profile<Column = ColumnProfile> extends Omit<Table, "columns"> {
  columns: Column[];
  cache: Cache;
}

export interface ProfileSettings {
  read?: ReadSettings;
  columns?: Record<string, ColumnSettings>;
}

/** Gives every column its type and its values as that type. */
export async function typeTable(
  table: Table,
  settings: ProfileSettings,
  services: AnalysisServices,
): Promise<Profile<TypedColumn>> {
  const chosenTypes = new Map<SourceColumn, ColumnType>();
  for (const [name, { type, ifPresent }] of Object.entries(settings.columns ?? {})) {
    if (ifPresent && !findColumn(table.columns, name)) continue;
    if (type) chosenTypes.set(requireColumn(table.columns, name, "columns"), type);
  }
  const analyses = await analyzeColumns(table.columns, chosenTypes, settings.read ?? {}, services);
  const untyped = table.columns.map((source, at) => ({
    column: { ...source, ...analyses[at].basic },
    chosen: chosenTypes.get(source),
    parses: analyses[at].parses,
  }));
  const columns = typeColumns(untyped, table.read);
  const typed = columns.filter(({ type }) => type !== "text");
  const shown = [
    ...typed.filter(({ alternativeParse }) => alternativeParse),
    ...typed.filter(({ hasStoredNumbers }) => !hasStoredNumbers),
  ];
  const read = {
    ...table.read,
    decimal: settings.read?.decimal ?? shown.find(({ decimal }) => decimal)?.decimal,
    dateOrder: settings.read?.dateOrder ?? [...shown, ...typed].find(({ dateOrder }) => dateOrder)?.dateOrder,
  };
  return { ...table, read, columns, cache: new Cache() };
}

export function profileTable(
  typed: Profile<TypedColumn>,
  settings: ProfileSettings["columns"] = {},
): Profile {
  const roles = new Map(
    Object.entries(settings).map(([name, { role }]) => [findColumn(typed.columns, name), role]),
  );
  const columns = typed.columns.map((column) => {
    const kind = kindOfColumn(column);
    const invalid = column.type === "text" ? 0 : typed.rows - column.nulls - column.empties - column.valid;
    return { ...column, kind, role: roles.get(column) ?? roleOf(column, kind), invalid };
  });
  return { ...typed, columns };
}
