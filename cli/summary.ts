import { count, formatNumber, visible } from "../shared/basics/wording.ts";
import type { Finding, Report } from "../shared/check/report.ts";
import { deliveryVerdict, describeLeftOut, describeRelationship } from "../shared/export/delivery.ts";
import {
  layerTitle,
  readAs,
  rowChanges,
  sinceLastRun,
  unchecked,
  weightOf,
} from "../shared/export/describe.ts";
import type { ExportedDelivery } from "../shared/export/exporter.ts";
import { idleRules } from "../shared/export/idle.ts";
import { displayDate } from "../shared/history/naming.ts";
import { isNote } from "../shared/scoring/standing.ts";
import { paint, wrap } from "./terminal.ts";

const SHOWN_FINDINGS = 10;
const INDENT = 7;
const COLOURS = { low: "reset", medium: "yellow", high: "red", critical: "red" } as const;

/** A run for a person to read: the verdict, the costliest findings, and what was and wasn't checked. */
export function summaryOf(report: Report, showsAll: boolean): string[] {
  const { dataset, date, score, passed, verdict, source, columns, findings, layers, rules } = report;
  const unaccepted = findings.filter(({ status }) => status !== "accepted");
  const faults = unaccepted.filter((finding) => !isNote(finding));
  const notes = unaccepted.filter(isNote);
  const shown = showsAll ? faults : faults.slice(0, SHOWN_FINDINGS);
  const named = (status: string) =>
    layers.filter((outcome) => outcome.status === status).map(({ layer }) => layerTitle(layer).toLowerCase());
  const checked = [
    ...named("ran").filter((name) => name !== "adaptive"),
    ...(rules.length > 0 ? [count(rules.length, "rule")] : []),
  ];
  const remarks = [
    faults.length > shown.length &&
      `${formatNumber(faults.length - shown.length)} more: see them with --all, or in a report with --out report.html.`,
    report.breakdown.some(({ points, taken }) => taken < points) &&
      "The findings take less than their sum, since a layer's points and housekeeping are capped.",
    !showsAll && notes.length > 0 && `${count(notes.length, "note")}, at no cost: see --all.`,
    findings.length > unaccepted.length &&
      `${count(findings.length - unaccepted.length, "accepted finding")} not shown.`,
    ...(report.omissions ?? []),
    sinceLastRun(report),
    rowChanges(report),
    checked.length > 0 && `Checked: ${checked.join(", ")}.`,
    idleRules(report),
    named("off").length > 0 && `Turned off: ${named("off").join(", ")}.`,
    layers.find(({ layer, status }) => layer === "adaptive" && status === "ran")?.message,
    ...unchecked(report),
  ];
  return [
    `${paint("bold", visible(dataset))} · ${displayDate(date)} · ${count(source.rows, "row")}, ${count(columns.length, "column")}`,
    paint("dim", `Read as ${readAs(source)}`),
    "",
    paint(["bold", passed ? "green" : "red"], `Score ${score}. ${verdict}.`),
    "",
    ...layers
      .filter(({ status }) => status === "error")
      .map(({ layer, message }) => paint("red", wrap(`${layerTitle(layer)}: ${message}`, 0))),
    ...(faults.length > 0 ? shown.flatMap(findingLines) : passed ? ["No problems found.", ""] : []),
    ...(showsAll ? notes.flatMap(findingLines) : []),
    ...remarks.flatMap((remark) => (remark ? paint("dim", wrap(remark, 0)) : [])),
  ];
}

function findingLines(finding: Finding): string[] {
  const { points, importance, message, layer, status, trend, id } = finding;
  const cost = isNote(finding) ? "·" : `−${points}`;
  const labels = [
    weightOf(finding),
    layerTitle(layer).toLowerCase(),
    trend === "new" && "new",
    status !== "open" && status,
    id,
  ];
  return [
    `${paint(COLOURS[importance], cost.padStart(INDENT - 2))}  ${wrap(message, INDENT)}`,
    " ".repeat(INDENT) + paint("dim", labels.filter(Boolean).join(" · ")),
    "",
  ];
}

/** The tables that have something to say, and last the verdict on them all. */
export function overviewOf(delivery: ExportedDelivery, showsAll: boolean): string[] {
  const { dataset, date, passed, score, tables, relationships } = delivery;
  const telling = tables.filter(({ report }) => showsAll || !report.passed || report.score < 100);
  return [
    ...telling.flatMap(({ name, report }) => [...summaryOf({ ...report, dataset: name }, showsAll), ""]),
    `${paint("bold", visible(dataset))} · ${displayDate(date)}`,
    ...tables.map(
      ({ name, report }) => `${String(report.score).padStart(5)}  ${visible(name)}: ${report.verdict}`,
    ),
    "",
    ...[...relationships.map(describeRelationship), ...describeLeftOut(delivery)].map((line) =>
      wrap(line, 0),
    ),
    "",
    paint(["bold", passed ? "green" : "red"], `Score ${score}. ${deliveryVerdict(delivery)}.`),
  ];
}
