import type { Finding, Report } from "../check/report.ts";
import { DECIMAL_MARKS } from "../parse/number.ts";
import { DATE_ORDERS } from "../parse/timestamp.ts";
import { isDated } from "../parse/types.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import type { Reading, ReadSettings } from "../read/settings.ts";

const CHOICES = {
  encoding: [
    "utf-8",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "utf-16le",
    "macintosh",
    "shift_jis",
    "gb18030",
  ],
  delimiter: [",", ";", "\t", "|", " "],
  headerRow: [1, 2, 3, 4, 5, 6, 0],
  decimal: DECIMAL_MARKS,
  dateOrder: DATE_ORDERS,
};

/** The parts of a reading that can be corrected by picking another. */
export type Choice = keyof typeof CHOICES;
export const READING_CHOICES = Object.keys(CHOICES) as Choice[];

/** The usual ways to make a choice, with the one that was taken among them. */
export function alternativesTo(choice: Choice, read: Reading): ReadSettings[] {
  return [...new Set([...CHOICES[choice], read[choice]])].map((value) => ({ [choice]: value }));
}

/** The choice that would end a finding, if it is about how the file was read. */
export function choiceBehind(
  { layer, kind, columns: [name] }: Finding,
  { columns }: Report,
): Choice | undefined {
  if (layer !== "source") return undefined;
  if (kind !== "ambiguous") return kind === "encoding" ? "encoding" : undefined;
  return columns.some((column) => column.name === name && isDated(column.type)) ? "dateOrder" : "decimal";
}

/** Why a choice was only a guess, if it was. */
export const doubtOn = (choice: Choice, report: Report): string | undefined =>
  report.findings.find((finding) => finding.status !== "accepted" && choiceBehind(finding, report) === choice)
    ?.message;

/** A setting that is undefined is left to the file again. */
export function withReading(plan: WrittenPlan, change: ReadSettings): WrittenPlan {
  const settings = Object.entries({ ...plan.read, ...change }).filter(([, value]) => value !== undefined);
  return { ...plan, read: settings.length > 0 ? Object.fromEntries(settings) : undefined };
}
