import { Check, CircleAlert, CircleCheck, Minus, X } from "lucide-react";
import { count } from "../../../shared/basics/wording.ts";
import { layerTitle, unchecked } from "../../../shared/export/describe.ts";
import { useRun } from "../run/current.ts";
import { isStanding } from "./review.ts";

const MARKS = {
  ran: <Check size={16} className="pass" />,
  off: <Minus size={16} className="muted" />,
  error: <X size={16} className="fail" />,
};

/** Stands in for a finding, so that clean can be told from unchecked. */
export function WhatRan() {
  const { report } = useRun();
  const { layers, findings, source, columns } = report;
  const isComplete = layers.every(({ status }) => status !== "error");
  const whenClean = isComplete ? "No problems found" : "Not everything could be checked";
  const whenFound = findings.some(isStanding) ? "What was checked" : "Nothing left to review";
  return (
    <div className="what-ran">
      {isComplete ? <CircleCheck size={28} className="pass" /> : <CircleAlert size={28} className="fail" />}
      <h2>{findings.length === 0 ? whenClean : whenFound}</h2>
      <p className="muted">
        {count(source.rows, "row")} in {count(columns.length, "column")}. {unchecked(report).join(" ")}
      </p>
      <dl>
        {layers.map(({ layer, status, message }) => (
          <div key={layer}>
            <dt className="row">
              {MARKS[status]} {layerTitle(layer)}
            </dt>
            <dd className="muted">{message}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
