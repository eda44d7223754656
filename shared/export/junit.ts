import type { Finding, Report } from "../check/report.ts";
import type { LayerName } from "../findings/vocabulary.ts";
import type { LeftOut } from "../history/membership.ts";
import { deliveryVerdict, describeRelationship } from "./delivery.ts";
import { arithmetic, layerTitle, unchecked } from "./describe.ts";
import type { Exported, ExportedDelivery } from "./exporter.ts";
import { type Markup, markup } from "./markup.ts";

interface Case {
  group: string;
  name: string;
  result?: "failure" | "error" | "skipped";
  details: string[];
}

interface Suite {
  name: string;
  cases: Case[];
}

/** A test for the run, each layer and each rule. There are failures exactly when the run failed. */
export const junitReport = ({ report }: Exported): Blob => documentOf([suiteOf(report)]);

/** A suite for the delivery as a whole, and one for each table. */
export function deliveryJunit(delivery: ExportedDelivery): Blob {
  const { dataset, passed, score, tables, relationships, missing, damaged, skipped } = delivery;
  const leftOut =
    (result: Case["result"]) =>
    ({ name, reason }: LeftOut): Case => ({ group: "tables", name, result, details: [reason] });
  const cases: Case[] = [
    {
      group: "delivery",
      name: "Verdict",
      result: passed ? undefined : "failure",
      details: [`${deliveryVerdict(delivery)}. Score ${score}.`, ...relationships.map(describeRelationship)],
    },
    ...missing.map((name) => ({ name, reason: "It did not come." })).map(leftOut("failure")),
    ...damaged.map(leftOut("error")),
    ...skipped.map(leftOut("skipped")),
  ];
  return documentOf([
    { name: dataset, cases },
    ...tables.map(({ name, report }) => ({ ...suiteOf(report), name: `${dataset}.${name}` })),
  ]);
}

function suiteOf(report: Report): Suite {
  const { dataset, passed, verdict, score, omissions = [] } = report;
  const cases: Case[] = [
    {
      group: "run",
      name: "Verdict",
      result: passed ? undefined : "failure",
      details: [`${verdict}. Score ${score}.`, arithmetic(report), ...omissions],
    },
    ...layerCases(report),
    ...ruleCases(report),
    ...unchecked(report).map((name): Case => ({ group: "run", name, result: "skipped", details: [name] })),
  ];
  return { name: dataset, cases };
}

const having = (cases: readonly Case[], result: Case["result"]) =>
  cases.filter((testCase) => testCase.result === result).length;

const totalsOf = (cases: readonly Case[]) =>
  markup`tests="${cases.length}" failures="${having(cases, "failure")}" errors="${having(cases, "error")}"`;

function documentOf(suites: readonly Suite[]): Blob {
  const document = markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Assay" ${totalsOf(suites.flatMap(({ cases }) => cases))}>
${suites.map(suiteElement)}</testsuites>
`;
  return new Blob([document.text], { type: "application/xml" });
}

function suiteElement({ name: suite, cases }: Suite): Markup {
  const tests = cases.map(({ group, name, result, details }) => {
    const told = result
      ? markup`<${result} message="${details[0]}">${details.join("\n")}</${result}>`
      : details.length > 0 && markup`<system-out>${details.join("\n")}</system-out>`;
    return markup`    <testcase classname="${suite}.${group}" name="${name}">${told}</testcase>\n`;
  });
  return markup`  <testsuite name="${suite}" ${totalsOf(cases)} skipped="${having(cases, "skipped")}">
${tests}  </testsuite>
`;
}

const isOfRelationships = ({ layer }: { layer: string }) => layer === "relationships";
const isUnaccepted = ({ status }: Finding) => status !== "accepted";

function layerCases({ layers, findings, passed }: Report): Case[] {
  const caseOf = (layer: LayerName, status = "ran", message = ""): Case => {
    const about = { group: "layers", name: layerTitle(layer) };
    if (status !== "ran")
      return { ...about, result: status === "off" ? "skipped" : "error", details: [message] };
    const details = findings
      .filter((finding) => finding.layer === layer && isUnaccepted(finding))
      .map((finding) => finding.message);
    return { ...about, result: details.length > 0 && !passed ? "failure" : undefined, details };
  };
  return [
    caseOf("source"),
    ...layers.map(({ layer, status, message }) => caseOf(layer, status, message)),
    ...(findings.some(isOfRelationships) && !layers.some(isOfRelationships) ? [caseOf("relationships")] : []),
  ];
}

function ruleCases({ rules, findings, passed }: Report): Case[] {
  return rules.map(({ name, status, message = "", sentence, checked }) => {
    if (status === "error") return { group: "rules", name, result: "error", details: [message] };
    if (status === "passed" && checked === 0)
      return { group: "rules", name, result: "skipped", details: ["It checked no rows."] };
    const finding = findings.find(({ rule }) => rule === name);
    const isFailure = status === "failed" && !passed && (!finding || isUnaccepted(finding));
    return {
      group: "rules",
      name,
      result: isFailure ? "failure" : undefined,
      details: [finding?.message ?? sentence],
    };
  });
}
