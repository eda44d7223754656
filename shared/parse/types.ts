export const COLUMN_TYPES = ["text", "integer", "decimal", "boolean", "date", "time", "timestamp"] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

export const isNumeric = (type: ColumnType): boolean => type === "integer" || type === "decimal";
export const isDated = (type: ColumnType): boolean => type === "date" || type === "timestamp";
