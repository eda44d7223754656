import { count, formatNumber } from "../basics/wording.ts";
import type { Changes } from "../changes/compare.ts";
import type { Finding, Report } from "../check/report.ts";
import type { Evidence } from "../findings/evidence.ts";
import type { Source } from "../history/run.ts";
import { RULE_TYPES } from "../rules/catalogue/index.ts";
import type { LayerOutcome } from "../scoring/outcomes.ts";
import { SafeNames, safeShape } from "./safe-names.ts";

/** The metrics whose figures are values of the file, or as good as. */
const REVEALING_METRICS = ["min", "mean", "max", "scale"];
/** An error's own words may quote the value that it tripped on. */
const COULD_NOT_RUN = "It could not run.";

// Each part names what it keeps, so that a field added later stays out until it is known to be safe.
const keeping = <Whole, Key extends keyof Whole>(whole: Whole, ...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, whole[key]])) as Pick<Whole, Key>;

/** A report with its counts, shapes, names and row numbers, and no value from the file. */
export function withoutValues(report: Report): Report {
  const { source, columns, layers, rules, findings, exemptions, previous, untranslated } = report;
  const names = new SafeNames(report);
  return {
    ...keeping(
      report,
      "version",
      "dataset",
      "date",
      "passed",
      "score",
      "passMark",
      "verdict",
      "breakdown",
      "dimensions",
    ),
    ...keeping(report, "adaptive", "omissions"),
    untranslated: untranslated?.map(names.within),
    previous: previous && {
      ...keeping(previous, "date", "score", "isRevised"),
      gone: previous.gone.map(({ id, layer, headline, wasFree }) => ({
        id,
        layer,
        wasFree,
        headline: names.sentence(headline),
      })),
    },
    source: safeSource(source),
    key: report.key && { ...report.key, columns: report.key.columns.map(names.column) },
    changes: report.changes && safeChanges(report.changes, names),
    notCompared: report.notCompared && "The file before could not be compared.",
    columns: columns.map((column) => ({
      name: names.column(column.name),
      ...keeping(column, "type", "role", "nulls", "empties", "invalid", "distinct"),
      shapes: column.shapes.map(({ text, rows }) => ({ text: safeShape(text), rows })),
      commonest: [],
    })),
    layers: layers.map((layer) => ({
      ...keeping(layer, "layer", "mode", "status", "dimension"),
      message: safeMessage(layer, names),
      columns: layer.columns.map(names.column),
    })),
    rules: rules.map((rule) => ({
      name: names.within(rule.name),
      ...keeping(rule, "type", "status", "checked", "failed", "origin", "severity", "dimension", "tags"),
      ...keeping(rule, "weight", "importance", "scores"),
      // A rule's lists and limits are often taken from the file.
      sentence: `${RULE_TYPES.find(({ type }) => type === rule.type)?.title ?? rule.type}.`,
      message: rule.message && COULD_NOT_RUN,
    })),
    findings: findings.map((finding) => safeFinding(finding, names)),
    exemptions: exemptions.map((exemption) => ({
      ...keeping(exemption, "id", "at", "layer", "kind"),
      columns: exemption.columns.map(names.column),
    })),
  };
}

function safeChanges({ key, rows, columns, schema }: Changes, names: SafeNames): Changes {
  return {
    key: key.map(names.column),
    rows,
    columns: columns.map((column) => ({ ...column, name: names.column(column.name) })),
    schema: {
      added: schema.added.map(names.column),
      removed: schema.removed.map(names.column),
      renamed: schema.renamed.map(({ from, to }) => ({ from: names.column(from), to: names.column(to) })),
      reordered: schema.reordered,
    },
  };
}

function safeMessage({ status, message, columns }: LayerOutcome, names: SafeNames): string {
  if (status === "error") return COULD_NOT_RUN;
  // Some layers name their columns without quotes.
  const mayNameThem = names.areInDoubt && columns.length > 0;
  return mayNameThem ? `Looked at ${count(columns.length, "column")}.` : names.sentence(message);
}

function safeSource({ name, rows, read, skipped }: Source): Source {
  return {
    name,
    rows,
    read: {
      ...keeping(
        read,
        "format",
        "encoding",
        "delimiter",
        "quote",
        "escape",
        "comment",
        "isAligned",
        "strict",
      ),
      ...keeping(read, "headerRow", "sheet", "decimal", "dateOrder"),
      // A workbook may have a sheet for each customer.
      sheets: read.sheets?.map((sheet, at) => (sheet === read.sheet ? sheet : `sheet_${at + 1}`)),
    },
    skipped: skipped.map(({ line, reason }) => ({ line, reason })),
  };
}

function safeFinding(finding: Finding, names: SafeNames): Finding {
  const { kind, rule, shape, decision, evidence, examples } = finding;
  const headline = names.sentence(finding.headline);
  const isRevealing = REVEALING_METRICS.includes(kind);
  const first = examples.rows.at(0)?.row;
  return {
    ...keeping(finding, "id", "layer", "kind", "rows", "change"),
    headline,
    rule: rule && names.within(rule),
    columns: finding.columns.map(names.column),
    shape: shape && safeShape(shape),
    ...keeping(
      finding,
      "importance",
      "reach",
      "dimension",
      "isFatal",
      "points",
      "status",
      "trend",
      "since",
      "newRows",
      "standing",
    ),
    ...(!isRevealing && keeping(finding, "value", "low", "high")),
    message: first === undefined ? `${headline}.` : `${headline}, first in row ${formatNumber(first)}.`,
    decision: decision && keeping(decision, "id", "at", "always"),
    evidence: evidence && !isRevealing ? safeEvidence(evidence, names) : undefined,
    examples: {
      columns: [],
      rows: examples.rows.map((row) => ({ ...keeping(row, "row", "line", "group"), cells: [] })),
    },
  };
}

function safeEvidence(evidence: Evidence, names: SafeNames): Evidence | undefined {
  switch (evidence.kind) {
    case "bars":
      // Bars of rows may be labelled with the starts of columns' names.
      if (evidence.of !== "shapes") return evidence.of === "rows" && !names.areInDoubt ? evidence : undefined;
      return { ...evidence, bars: evidence.bars.map((bar) => ({ ...bar, label: safeShape(bar.label) })) };
    case "groups":
      return {
        ...evidence,
        groups: evidence.groups.map((group) => ({ ...group, agreeing: group.agreeing.map(names.column) })),
      };
    case "band":
      return { ...evidence, label: names.sentence(evidence.label) };
    default:
      return undefined;
  }
}
