import Big from "big.js";
import type { Finding, Report } from "../check/report.ts";
import { isoDate } from "../parse/calendar.ts";
import { isNumeric } from "../parse/types.ts";
import type { ColumnSummary } from "../profile/summary.ts";
import type { WrittenRule } from "../rules/rule.ts";
import { schemaIn } from "./drafts.ts";
import { patternRule } from "./from-pattern.ts";

/**
 * What is wrong with the file's lines is settled before any rule sees them. Missing days are in no row that a rule
 * could fail, and a spreadsheet damages other values each time, so a list of these would catch none of the next.
 * Orphans have a relationship to adopt instead.
 */
const canBeRule = ({ layer, kind }: Pick<Finding, "layer" | "kind">): boolean =>
  layer !== "source" && kind !== "gap" && kind !== "damaged" && kind !== "orphans";

/** A rule that would catch a finding again, as far as the finding tells. Undefined if none would. */
export function ruleFor(finding: Finding, report: Report): WrittenRule | undefined {
  if (!canBeRule(finding)) return undefined;
  const { layer, kind, columns, evidence, low, high } = finding;
  const rule = (type: string, params = {}): WrittenRule => ({ name: "", type, columns, ...params });
  const column = report.columns.find(({ name }) => name === columns[0]);
  const box = evidence?.kind === "spread" ? { ...evidence.boxes[0], scale: evidence.scale } : undefined;

  if (layer === "dupes" && kind === "missing") return rule("completeness", { notBlank: true });
  if (layer === "dupes")
    return rule("unique", columns.length > 0 ? {} : { columns: report.columns.map(({ name }) => name) });
  if (layer === "patterns") {
    const stated = patternRule(finding, report);
    return stated && rule(stated.type, stated);
  }
  if (kind === "rowCount") {
    const limits = { min: low && Math.max(0, Math.floor(low)), max: high && Math.ceil(high) };
    return rule("volumetric", { comparison: "value", ...limits });
  }
  if (kind === "schema") return rule("expectedSchema", { columns: [], schema: schemaIn(report.columns) });
  if (!column) return undefined;
  if (box?.scale === "number") return rule("between", roundedOutwards(box));
  if (box?.scale === "moment") return rule("betweenTimes", { min: isoDate(box.low), max: isoDate(box.high) });

  const onFirst = (type: string, params = {}) => rule(type, { columns: [column.name], ...params });
  const odd = oddValuesIn(finding, column);
  const usual = column.commonest.map(({ text }) => text).filter((text) => !odd.includes(text));
  if (["invalid", "type"].includes(kind)) return onFirst("isType", { dataType: column.type });
  if (["missing", "nulls", "empties"].includes(kind)) return onFirst("completeness", { notBlank: true });
  if (kind === "whitespace") return onFirst("matchesPattern", { pattern: "\\S+( \\S+)*" });
  if (layer === "shapes" || kind === "format")
    return onFirst("matchesPattern", { pattern: [...new Set(usual.map(patternOf))].join("|") });
  if (odd.length === 0)
    return isNumeric(column.type)
      ? onFirst("metric", { comparison: "percent", min: -10, max: 10 })
      : undefined;
  const knowsEveryValue = column.distinct <= column.commonest.length;
  return knowsEveryValue
    ? onFirst("expectedValues", { values: usual })
    : onFirst("valueConformity", { values: odd, negate: true });
}

/** To about a hundredth of the distance between them, and never so that a value inside falls out. */
function roundedOutwards({ low, high }: { low: number; high: number }) {
  if (!(high > low)) return { min: low, max: high };
  const decimals = 2 - Math.floor(Math.log10(high - low));
  const rounded = (limit: number, isAwayFromZero: boolean) =>
    Big(limit)
      .round(decimals, isAwayFromZero ? Big.roundUp : Big.roundDown)
      .toNumber();
  return { min: rounded(low, low < 0), max: rounded(high, high > 0) };
}

function oddValuesIn({ examples }: Finding, column: ColumnSummary): string[] {
  const at = examples.columns.findIndex(({ name }) => name === column.name);
  return [...new Set(examples.rows.flatMap(({ cells }) => cells[at] ?? []))];
}

/** The regular expression for texts that are built like this one. */
const patternOf = (text: string) =>
  text.replace(/(\d+)|(\p{L}+)|[\\^$.*+?()[\]{}|]/gu, (part, digits, letters) =>
    digits ? `\\d{${part.length}}` : letters ? "\\pL+" : `\\${part}`,
  );
