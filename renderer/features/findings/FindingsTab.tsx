import { useState } from "react";
import { formatNumber } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { layerTitle, sinceLastRun } from "../../../shared/export/describe.ts";
import { isOutstanding } from "../../../shared/scoring/score.ts";
import { isNote } from "../../../shared/scoring/standing.ts";
import { withoutPlanKeys } from "../../../shared/workspace/layer-settings.ts";
import { go, place } from "../../state/place.ts";
import { useSignal } from "../../state/signal.ts";
import { displayDate } from "../../ui/dates.ts";
import { Select } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { Housekeeping } from "../fixes/Housekeeping.tsx";
import { useRun } from "../run/current.ts";
import { FindingDetail, SeveralFindings } from "./FindingDetail.tsx";
import { FindingList } from "./FindingList.tsx";
import { neighbourOf } from "./neighbour.ts";
import { ReviewBar } from "./ReviewBar.tsx";
import { WhatRan } from "./WhatRan.tsx";
import "./findings.css";

const GROUPS: Record<string, (finding: Pick<Finding, "status">) => boolean> = {
  Open: isOutstanding,
  Accepted: ({ status }) => status === "accepted",
  Resolved: ({ status }) => status === "resolved",
  All: () => true,
};

export function FindingsTab() {
  const { report } = useRun();
  const { picked } = useSignal(place);
  const { findings } = report;
  const [group, setGroup] = useState(
    findings.some((finding) => picked.includes(finding.id) && !isOutstanding(finding)) ? "All" : "Open",
  );
  const [chosenLayer, setLayer] = useState("");
  const layers = [...new Set(findings.map((finding) => finding.layer))];
  // Checking again may leave the chosen layer without findings, and so out of the choices.
  const layer = layers.find((name) => name === chosenLayer) ?? "";
  const listed = findings.filter(GROUPS[group]).filter((finding) => layer === "" || finding.layer === layer);
  const chosen = listed.filter(({ id }) => picked.includes(id));
  const faults = listed.filter((finding) => !isNote(finding));
  const selected = chosen.length > 0 ? chosen : faults.slice(0, 1);
  const ids = selected.map(({ id }) => id);

  function moveOn(status: Finding["status"]) {
    // Working through the faults does not lead on into the notes.
    const among = selected.every(isNote) ? listed.filter(isNote) : faults;
    const next = GROUPS[group]({ status })
      ? ids
      : [
          neighbourOf(
            among.map(({ id }) => id),
            ids,
          ) ?? [],
        ].flat();
    go({ picked: next });
  }

  const broken = report.layers
    .filter(({ status }) => status === "error")
    .map(({ layer, message }) => (
      <Banner key={layer} text={`${layerTitle(layer)}: ${withoutPlanKeys(message)}`} />
    ));
  if (findings.length === 0)
    return (
      <>
        {broken}
        <WhatRan />
      </>
    );

  return (
    <>
      {broken}
      <div className="findings">
        <div className="finding-pane">
          <div className="toolbar">
            <Select
              className="quiet"
              aria-label="Status"
              value={group}
              onChange={setGroup}
              options={Object.entries(GROUPS).map(([name, holds]) => [
                name,
                `${name} ${formatNumber(findings.filter((finding) => holds(finding) && (name !== "Open" || !isNote(finding))).length)}`,
              ])}
            />
            <Select
              className="quiet"
              aria-label="Layer"
              value={layer}
              onChange={setLayer}
              options={[["", "All layers"], ...layers.map((name) => [name, layerTitle(name)] as const)]}
            />
            <small className="push">Points</small>
          </div>
          <FindingList findings={listed} selected={ids} />
          <Housekeeping />
          <small className="since">{sinceLastRun(report, displayDate)}</small>
        </div>
        {selected.length === 0 ? (
          <WhatRan />
        ) : (
          <div className="finding-pane">
            {selected.length === 1 ? (
              <FindingDetail key={ids[0]} finding={selected[0]} />
            ) : (
              <SeveralFindings findings={selected} />
            )}
            <ReviewBar findings={selected} onStatus={moveOn} />
          </div>
        )}
      </div>
    </>
  );
}
