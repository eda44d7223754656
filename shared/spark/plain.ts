import type { ColumnType } from "../parse/types.ts";
import { and, finds, fits, or, when } from "./sql.ts";

// Text as a type. Spark reads only plain numbers and ISO 8601, where the local reader knows many more spellings.

const CLOCK = "(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,6})?)?";
const ZONE = "(?:Z|[-+](?:0\\d|1[0-4]):[0-5]\\d)";
const DATE = "[1-9]\\d{3}-\\d\\d-\\d\\d";

const FORMS = {
  integer: "[-+]?\\d+",
  decimal: "[-+]?(?:\\d+(?:[eE][-+]\\d\\d?)?|\\d*\\.\\d+(?:[eE][-+]?\\d\\d?)?)",
  date: DATE,
  timestamp: `${DATE}(?:[T ]${CLOCK}${ZONE}?)?`,
  time: CLOCK,
  boolean: "(?i:true|false|yes|no)",
};
export type PlainType = keyof typeof FORMS;
export const PLAIN_TYPES = Object.keys(FORMS) as PlainType[];

const WIDEST: Partial<Record<ColumnType, PlainType>> = { integer: "decimal", date: "timestamp" };

export const hasForm = (text: string, type: PlainType): string => fits(text, ` *${FORMS[type]} *`);

export const millisecondsOf = (timestamp: string): string => `(unix_micros(${timestamp}) / 1000D)`;

/** As the local reader has it: a double, with times in milliseconds. NULL where the text does not read. */
export function plainValue(text: string, type: PlainType): string {
  const instant = (written: string) => millisecondsOf(`try_cast(${written} AS TIMESTAMP)`);
  const [number, dated] = [`try_cast(${text} AS DOUBLE)`, instant(`trim(${text})`)];
  const values = {
    integer: number,
    decimal: number,
    date: dated,
    timestamp: dated,
    time: instant(`'1970-01-01 ' || trim(${text})`),
    boolean: `if(${finds(text, "[tTyY]")}, 1D, 0D)`,
  };
  return when(hasForm(text, type), values[type]);
}

export const withoutZone = (text: string): string =>
  `regexp_replace(${text}, '(Z|[-+][0-9]{2}:[0-9]{2}) *\\\\z', '')`;

/** Digits with at most a currency's three letters, or a dash that stands for no money. */
const LIKE_A_NUMBER = "(?=.*\\d)\\P{L}*(?:\\p{L}{1,3}\\P{L}*)?|(?=.*\\p{Sc})\\P{L}*";

/** Whether the text is not plain, and the local reader might read it as the type all the same. */
export function mayRead(text: string, type: PlainType): string {
  const isOdd = `NOT ${hasForm(text, WIDEST[type] ?? type)}`;
  if (type === "boolean") return and(isOdd, fits(text, `[\\s\\p{Z}]*(?:[01]|${FORMS.boolean})[\\s\\p{Z}]*`));
  if (type !== "integer" && type !== "decimal") return and(isOdd, finds(text, "\\d"));
  const isGrouped = type === "integer" ? fits(text, " *[-+]?[1-9]\\d{0,2}\\.\\d{3} *") : "false";
  return or(and(isOdd, fits(text, `(?s:${LIKE_A_NUMBER})`)), isGrouped);
}

/** Whether the local reader might order a column of such texts as numbers or dates. */
export const mayBeQuantity = (text: string): string =>
  fits(text, `(?s:${LIKE_A_NUMBER}|.*\\d.*\\d{4}.*|.*\\d:\\d.*)`);
