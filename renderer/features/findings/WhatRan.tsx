import { Check, CircleAlert, CircleCheck, Minus, X } from "lucide-react";
import { uniqueItems } from "../../../shared/basics/lists.ts";
import { count, formatNumber, quoteAll } from "../../../shared/basics/wording.ts";
import { layerTitle, sinceLastRun, unchecked } from "../../../shared/export/describe.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import { headingWithoutFinding, isComplete } from "../../../shared/workspace/finding-list.ts";
import { withoutPlanKeys } from "../../../shared/workspace/layer-settings.ts";
import { useRun } from "../run/current.ts";

const MARKS = {
  ran: <Check size={16} className="pass" />,
  off: <Minus size={16} className="muted" />,
  error: <X size={16} className="fail" />,
};

/** Stands in for a finding, so that clean can be told from unchecked. */
export function WhatRan() {
  const { report } = useRun();
  const { layers, rules, findings, source, columns } = report;
  const passed = rules.filter(({ status }) => status === "passed");
  const rulesMark = rules.length === 0 ? MARKS.off : passed.length < rules.length ? MARKS.error : MARKS.ran;
  const hadNothingToDo = (layer: string) => layer === "adaptive" && report.adaptive?.runs === 0;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section className="what-ran" aria-label="What was looked for" tabIndex={0}>
      {isComplete(report) ? (
        <CircleCheck size={28} className="pass" />
      ) : (
        <CircleAlert size={28} className="fail" />
      )}
      <h2>{headingWithoutFinding(report)}</h2>
      <p className="muted">
        {count(source.rows, "row")} in {count(columns.length, "column")}.
        {uniqueItems(unchecked(report)).map((sentence) => (
          <span key={sentence} className="unchecked">
            {sentence}
          </span>
        ))}
      </p>
      {findings.length === 0 && report.previous && <p>{sinceLastRun(report, localDate)}</p>}
      <h3>What was looked for</h3>
      <dl>
        {layers.map(({ layer, status, message }) => (
          <div key={layer}>
            <dt className="row">
              {status === "ran" && hadNothingToDo(layer) ? MARKS.off : MARKS[status]} {layerTitle(layer)}
            </dt>
            <dd className="muted">{withoutPlanKeys(message)}</dd>
          </div>
        ))}
        <div>
          <dt className="row">{rulesMark} Rules</dt>
          <dd className="muted">
            {rules.length === 0
              ? "None yet."
              : `${formatNumber(passed.length)} of ${count(rules.length, "rule")} passed`}
            {passed.length > 0 && `: ${quoteAll(passed.map(({ name }) => name))}`}
            {rules.length > 0 && "."}
          </dd>
        </div>
      </dl>
    </section>
  );
}
