import { capitalize, count, formatNumber, plural, quote, quoteAll, visible } from "../basics/wording.ts";
import { describeChanges } from "../changes/describe.ts";
import type { Finding, Report } from "../check/report.ts";
import type { Grade, LayerName } from "../findings/vocabulary.ts";
import { displayDate } from "../history/naming.ts";
import type { Source } from "../history/run.ts";
import { LAYERS } from "../layers/index.ts";
import { DATE_ORDER_NAMES } from "../profile/display.ts";
import type { Reading } from "../read/settings.ts";
import { isNote } from "../scoring/standing.ts";

// The words that the terminal, the window and the reports share.

const FORMAT_NAMES: Record<Reading["format"], string> = {
  query: "SQL",
  csv: "CSV",
  xlsx: "Excel",
  xls: "Excel 97–2003",
  html: "HTML table",
  ods: "OpenDocument",
  sqlite: "SQLite",
  parquet: "Parquet",
  json: "JSON",
  jsonl: "JSON Lines",
};
const DELIMITER_NAMES: Partial<Record<string, string>> = {
  ",": "comma",
  ";": "semicolon",
  "\t": "tab",
  "|": "bar",
  " ": "space",
};

const QUOTE_NAMES = { '"': "double quotes", "'": "single quotes", "": "no quotes" };

const describeHeader = (line: number) => (line === 0 ? "no header" : `header on line ${formatNumber(line)}`);

/** Each choice that went into reading a file, in a word or two. */
export function describeReading({
  format,
  encoding,
  delimiter,
  sheet,
  headerRow,
  decimal,
  dateOrder,
  isAligned,
  quote: mark,
  escape: escapeMark,
  nulls,
}: Reading) {
  return {
    format: FORMAT_NAMES[format],
    sheet: sheet && `sheet ${quote(sheet)}`,
    encoding: encoding?.toUpperCase().replace("WINDOWS", "Windows").replace("MACINTOSH", "Mac Roman"),
    delimiter: isAligned
      ? "aligned columns"
      : delimiter && (DELIMITER_NAMES[delimiter] ?? visible(delimiter)),
    quote: mark === undefined ? undefined : QUOTE_NAMES[mark],
    escape: escapeMark === "\\" ? "backslash escapes" : undefined,
    headerRow: headerRow === undefined ? undefined : describeHeader(headerRow),
    decimal: decimal && (decimal === "," ? "decimal comma" : "decimal point"),
    dateOrder: dateOrder && DATE_ORDER_NAMES[dateOrder],
    nulls: nulls?.some(Boolean) ? `${quoteAll(nulls.filter(Boolean), "or")} for no value` : undefined,
  };
}

export function readAs({ read, skipped }: Source): string {
  const choices = [
    ...Object.values(describeReading(read)),
    skipped.length > 0 && `${count(skipped.length, "line")} skipped`,
  ];
  return choices.filter(Boolean).join(" · ");
}

/** What was not checked: a workbook's other sheets, and what a contract demands beyond the rules. */
export function unchecked({
  source: { read },
  untranslated = [],
}: Pick<Report, "source" | "untranslated">): string[] {
  const others = (read.sheets ?? []).filter((other) => other !== read.sheet);
  const sheets =
    others.length > 0 ? `${plural(others.length, "the sheet", "the sheets")} ${quoteAll(others)}` : [];
  return [sheets, untranslated].flat().map((what) => `Not checked: ${what.replace(/\.?$/, ".")}`);
}

export const layerTitle = (layer: LayerName): string =>
  layer === "source" || layer === "relationships" || layer === "rules"
    ? capitalize(layer)
    : LAYERS[layer].title;

/** How much a finding matters, in a word. */
export function weightOf(finding: Pick<Finding, "status" | "standing" | "importance">): string {
  if (isNote(finding)) return "note";
  return finding.standing === "housekeeping" ? finding.standing : finding.importance;
}

export const GRADE_MEANINGS: Record<Grade, string> = {
  safe: "It cannot change what the value means",
  likely: "It is probably right, and worth a look first",
};

/** What a finding's message says after its headline, as a sentence of its own. */
export const detailOf = ({ headline, message }: Pick<Finding, "headline" | "message">): string =>
  capitalize(message.slice(headline.length).replace(/^[,.:]\s*/, ""));

/** What changed since the run before, if there was one. */
export function sinceLastRun(
  { previous, findings, score }: Report,
  display = displayDate,
): string | undefined {
  if (!previous) return undefined;
  const having = (trend: string) =>
    formatNumber(findings.filter((finding) => finding.trend === trend).length);
  const moved =
    score === previous.score
      ? `the score is still ${score}`
      : `the score went from ${previous.score} to ${score}`;
  const counts = `${having("new")} new, ${having("continuing")} continuing, ${formatNumber(previous.gone.length)} ${previous.isRevised ? "mended" : "gone"}`;
  const since = previous.isRevised
    ? "Since the earlier file for this date"
    : `Since ${display(previous.date)}`;
  return `${since}, ${moved}.${findings.length + previous.gone.length > 0 ? ` Findings: ${counts}.` : ""}`;
}

/** The score, traced to the layers that took from it. */
export function arithmetic({
  breakdown,
  score,
  passMark,
}: Pick<Report, "breakdown" | "score" | "passMark">): string {
  const costly = breakdown.filter(({ points }) => points > 0);
  const terms = costly.map(
    ({ layer, points, taken }) =>
      ` − ${taken} (${layerTitle(layer).toLowerCase()}${taken < points ? `, capped from ${points}` : ""})`,
  );
  // A score stops at 0, where the sum may no longer be an equation.
  const working = `100${terms.join("")} ${score === 0 ? "leaves" : "="} ${score}`;
  return `${costly.length > 0 ? working : "Nothing takes from 100"}. The pass mark is ${formatNumber(passMark)}.`;
}

/** How the rows differ from those of the file before, or why that could not be told. */
export const rowChanges = ({
  changes,
  notCompared,
}: Pick<Report, "changes" | "notCompared">): string | undefined =>
  changes ? `Against the file before: ${describeChanges(changes)}` : notCompared;
