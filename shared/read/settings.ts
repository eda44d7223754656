import * as z from "zod";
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
    headerRow: z.int().min(0).describe("The line that names the columns, from 1; 0 for none"),
    sheet: z.string().describe("Sheet"),
    decimal: z.enum(DECIMAL_MARKS).describe("Decimal mark"),
    dateOrder: z.enum(DATE_ORDERS).describe("Date order"),
    nulls: z.array(z.string()).describe("Texts that mean no value"),
  })
  .partial();
export type ReadSettings = z.infer<typeof ReadSettings>;

/** How a file was in fact read. */
export const Reading = ReadSettings.extend({
  format: z.enum(["csv", "xlsx", "xls", "ods", "parquet", "json", "jsonl", "query"]),
  /** The sheet that is read when none is asked for. */
  firstSheet: z.string().optional(),
  sheets: z.array(z.string()).optional(),
});
export type Reading = z.infer<typeof Reading>;

export const SkippedLine = z.object({ line: z.int(), reason: z.string() });
export type SkippedLine = z.infer<typeof SkippedLine>;
