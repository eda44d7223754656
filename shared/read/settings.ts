import * as z from "zod";
import { quote, quoteAll } from "../basics/wording.ts";
import { DECIMAL_MARKS } from "../parse/number.ts";
import { DATE_ORDERS } from "../parse/timestamp.ts";

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/** The user's corrections to how a file is read. What is left out is decided from the file. */
export const ReadSettings = z
  .strictObject({
    encoding: z
      .string()
      .refine(isEncoding, "must be a known encoding, such as utf-8, utf-16le or windows-1252")
      .describe("Encoding"),
    delimiter: z
      .string()
      .regex(/^[^"\r\n\u0080-\uFFFF]$/, "must be one ASCII character other than a quote or a line break")
      .describe("Delimiter"),
    quote: z.enum(['"', "'", ""]).describe("The quote around a field; empty for none"),
    escape: z.enum(['"', "\\"]).describe("What stands before a quote inside a quoted field"),
    comment: z
      .string()
      .regex(/^[!-~]$/, "must be one ASCII character")
      .describe("Lines that begin with this character are comments"),
    headerRow: z.int().min(0).describe("The line that names the columns, from 1; 0 for none"),
    names: z.array(z.string()).describe("Names for the columns, in place of the file's own"),
    dataLines: z.array(z.string()).describe("The labels of lines that are data, whatever they look like"),
    skipLines: z.array(z.string()).describe("The labels of lines that are no data, such as totals"),
    strict: z.boolean().describe("Skip no line, and fail on a row with too few or too many fields"),
    sheet: z.string().describe("Sheet"),
    decimal: z.enum(DECIMAL_MARKS).describe("Decimal mark"),
    dateOrder: z.enum(DATE_ORDERS).describe("Date order"),
    nulls: z.array(z.string()).describe("Texts that mean no value"),
  })
  .partial();
export type ReadSettings = z.infer<typeof ReadSettings>;

/** How a file was in fact read. */
export const Reading = ReadSettings.extend({
  format: z.enum(["csv", "xlsx", "xls", "ods", "html", "parquet", "json", "jsonl", "sqlite", "query"]),
  /** The sheet that is read when none is asked for. */
  firstSheet: z.string().optional(),
  sheets: z.array(z.string()).optional(),
  /** The columns are aligned by spaces, and have no delimiter. */
  isAligned: z.boolean().optional(),
  /** The columns whose names may be values, as when the header may be a record. */
  namesInDoubt: z.array(z.string()).optional(),
});
export type Reading = z.infer<typeof Reading>;

export const SkippedLine = z.object({
  line: z.int(),
  reason: z.string(),
  /** What it says, shortened. Only the first lines that say anything have it. */
  text: z.string().optional(),
  /** What `dataLines` knows it by. */
  label: z.string().optional(),
});
export type SkippedLine = z.infer<typeof SkippedLine>;

/** For work on a file's one table, where it has several and none was named. */
export function otherSheetsNote(
  fileName: string,
  { sheet = "", sheets = [] }: Reading,
  { sheet: named }: ReadSettings = {},
): string | undefined {
  const others = sheets.filter((other) => other !== sheet);
  return named === undefined && others.length > 0
    ? `Of ${quote(fileName)} only ${quote(sheet)} was read, and not ${quoteAll(others)}.`
    : undefined;
}
