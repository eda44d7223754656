import { formatNumber } from "../basics/wording.ts";
import type { Finding, Report } from "../check/report.ts";
import type { Evidence } from "../findings/evidence.ts";
import { RULE_TYPES } from "../rules/catalogue/index.ts";

/** The metrics whose figures are values of the file, or as good as. */
const REVEALING_METRICS = ["min", "mean", "max"];
/** An error's own words may quote the value that it tripped on. */
const COULD_NOT_RUN = "It could not run.";

// Each part names what it keeps, so that a field added later stays out until it is known to be safe.
const keeping = <Whole, Key extends keyof Whole>(whole: Whole, ...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, whole[key]])) as Pick<Whole, Key>;

/** A report with its counts, shapes, names and row numbers, and no value from the file. */
export function withoutValues(report: Report): Report {
  const { source, columns, layers, rules, findings, exemptions } = report;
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
    ...keeping(report, "adaptive", "untranslated", "previous", "omissions"),
    source: { ...source, read: { ...source.read, nulls: undefined } },
    columns: columns.map((column) => ({
      ...keeping(column, "name", "type", "role", "nulls", "empties", "invalid", "distinct", "shapes"),
      commonest: [],
    })),
    layers: layers.map((layer) => (layer.status === "error" ? { ...layer, message: COULD_NOT_RUN } : layer)),
    rules: rules.map((rule) => ({
      ...keeping(
        rule,
        "name",
        "type",
        "status",
        "checked",
        "failed",
        "origin",
        "severity",
        "dimension",
        "tags",
      ),
      ...keeping(rule, "weight", "importance", "scores"),
      // A rule's lists and limits are often taken from the file.
      sentence: `${RULE_TYPES.find(({ type }) => type === rule.type)?.title ?? rule.type}.`,
      message: rule.message && COULD_NOT_RUN,
    })),
    findings: findings.map(safeFinding),
    exemptions: exemptions.map((exemption) => keeping(exemption, "id", "at", "layer", "kind", "columns")),
  };
}

function safeFinding(finding: Finding): Finding {
  const { headline, kind, decision, evidence, examples } = finding;
  const isRevealing = REVEALING_METRICS.includes(kind);
  const first = examples.rows.at(0)?.row;
  return {
    ...keeping(finding, "id", "layer", "kind", "rule", "columns", "rows", "headline", "shape", "change"),
    ...keeping(finding, "importance", "reach", "dimension", "isFatal", "points", "status", "trend"),
    ...(!isRevealing && keeping(finding, "value", "low", "high")),
    message: first === undefined ? `${headline}.` : `${headline}, first in row ${formatNumber(first)}.`,
    decision: decision && keeping(decision, "id", "at", "always"),
    evidence: evidence && !isRevealing && isSafe(evidence) ? evidence : undefined,
    examples: {
      columns: [],
      rows: examples.rows.map((row) => ({ ...keeping(row, "row", "line", "group"), cells: [] })),
    },
  };
}

const isSafe = (evidence: Evidence) =>
  evidence.kind === "bars" ? evidence.of !== "values" : ["groups", "changes", "band"].includes(evidence.kind);
