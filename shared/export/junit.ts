import type { Finding, Report } from "../check/report.ts";
import type { LayerName } from "../findings/vocabulary.ts";
import { arithmetic, layerTitle, unchecked } from "./describe.ts";
import type { Exported } from "./exporter.ts";
import { markup } from "./markup.ts";

interface Case {
  group: string;
  name: string;
  result?: "failure" | "error" | "skipped";
  details: string[];
}

/** A test for the run, each layer and each rule. There are failures exactly when the run failed. */
export async function junitReport({ report }: Exported): Promise<Blob> {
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
  const having = (result: Case["result"]) => cases.filter((testCase) => testCase.result === result).length;
  const totals = markup`tests="${cases.length}" failures="${having("failure")}" errors="${having("error")}"`;
  const tests = cases.map(({ group, name, result, details }) => {
    const told = result
      ? markup`<${result} message="${details[0]}">${details.join("\n")}</${result}>`
      : details.length > 0 && markup`<system-out>${details.join("\n")}</system-out>`;
    return markup`    <testcase classname="${dataset}.${group}" name="${name}">${told}</testcase>\n`;
  });
  const document = markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Assay" ${totals}>
  <testsuite name="${dataset}" ${totals} skipped="${having("skipped")}">
${tests}  </testsuite>
</testsuites>
`;
  return new Blob([document.text], { type: "application/xml" });
}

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
  return [caseOf("source"), ...layers.map(({ layer, status, message }) => caseOf(layer, status, message))];
}

function ruleCases({ rules, findings, passed }: Report): Case[] {
  return rules.map(({ name, status, message = "", sentence }) => {
    if (status === "error") return { group: "rules", name, result: "error", details: [message] };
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
