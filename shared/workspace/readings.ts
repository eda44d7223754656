import type { Finding, Report } from "../check/report.ts";
import { describeReading } from "../export/describe.ts";
import { DECIMAL_MARKS } from "../parse/number.ts";
import { DATE_ORDERS } from "../parse/timestamp.ts";
import { isDated } from "../parse/types.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import type { Reading, ReadSettings } from "../read/settings.ts";

const ENCODINGS = {
  "utf-8": "",
  "utf-16le": "",
  "utf-16be": "",
  "windows-1252": "Western",
  "iso-8859-15": "Western",
  macintosh: "Western",
  "windows-1250": "Central European",
  "iso-8859-2": "Central European",
  "windows-1257": "Baltic",
  "windows-1254": "Turkish",
  "windows-1253": "Greek",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic",
  ibm866: "Cyrillic",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-874": "Thai",
  "windows-1258": "Vietnamese",
  shift_jis: "Japanese",
  "euc-jp": "Japanese",
  gb18030: "Chinese",
  big5: "Chinese",
  "euc-kr": "Korean",
};

const each = <Key extends keyof ReadSettings>(
  key: Key,
  values: readonly ReadSettings[Key][],
): ReadSettings[] => values.map((value) => ({ [key]: value }));

const CHOICES = {
  encoding: each("encoding", Object.keys(ENCODINGS)),
  delimiter: each("delimiter", [",", ";", "\t", "|", " "]),
  quote: [
    { quote: '"', escape: '"' },
    { quote: '"', escape: "\\" },
    { quote: "'", escape: '"' },
    { quote: "'", escape: "\\" },
    { quote: "", escape: '"' },
  ],
  headerRow: each("headerRow", [1, 2, 3, 4, 5, 6, 0]),
  decimal: each("decimal", DECIMAL_MARKS),
  dateOrder: each("dateOrder", DATE_ORDERS),
  nulls: each("nulls", [["NA"], ["N/A"], ["NULL"], ["\\N"], ["-"], []]),
} satisfies Record<string, ReadSettings[]>;

/** The parts of a reading that can be corrected by picking another. */
export type Choice = keyof typeof CHOICES;

function titleOf(choice: Choice, read: Reading): string | undefined {
  // A reading leaves out the usual quoting and the lack of a null token, but both can be chosen.
  const hasQuotes = read.format === "csv" && !read.isAligned;
  const words = describeReading(hasQuotes ? { ...read, quote: read.quote ?? '"' } : read);
  if (choice === "quote") return words.quote && [words.quote, words.escape ?? []].flat().join(", ");
  if (choice === "nulls") return words.nulls ?? (read.headerRow === undefined ? undefined : "no null token");
  return words[choice];
}

/** The choices that went into a reading. */
export const choicesOf = (read: Reading): { choice: Choice; title: string }[] =>
  (Object.keys(CHOICES) as Choice[]).flatMap((choice) => {
    const title = titleOf(choice, read);
    return title ? { choice, title } : [];
  });

export interface Alternative {
  title: string;
  /** For an encoding, the languages that it serves. */
  hint?: string;
  change: ReadSettings;
  isTaken: boolean;
}

/** The usual ways to make a choice, with the one that was taken among them, and the way back if the plan made it. */
export function alternativesTo(choice: Choice, read: Reading, settings: ReadSettings = {}): Alternative[] {
  const keys = Object.keys(CHOICES[choice][0]) as (keyof ReadSettings)[];
  const changeTo = (from: ReadSettings): ReadSettings =>
    Object.fromEntries(keys.map((key) => [key, from[key]]));
  const hints: Partial<Record<string, string>> = ENCODINGS;
  const taken = titleOf(choice, read) ?? "";
  const usual = CHOICES[choice].map((change: ReadSettings) => {
    const title = titleOf(choice, { ...read, isAligned: false, ...change }) ?? "no null token";
    return { title, hint: hints[change.encoding ?? ""], change, isTaken: title === taken };
  });
  return [
    keys.some((key) => settings[key] !== undefined)
      ? { title: "as the file suggests", change: changeTo({}), isTaken: false }
      : [],
    usual.some(({ isTaken }) => isTaken) ? [] : { title: taken, change: changeTo(read), isTaken: true },
    usual,
  ].flat();
}

/** The choice that would end a finding, if it is about how the file was read. */
export function choiceBehind(
  { layer, kind, columns: [name] }: Finding,
  { columns, source }: Report,
): Choice | undefined {
  if (layer !== "source") return undefined;
  if (kind === "oneColumn") return source.read.format === "csv" ? "delimiter" : undefined;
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
