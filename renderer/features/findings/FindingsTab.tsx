import { useState } from "react";
import { formatNumber } from "../../../shared/basics/wording.ts";
import { layerTitle, sinceLastRun } from "../../../shared/export/describe.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
import { findingListOf, groupShowing } from "../../../shared/workspace/finding-list.ts";
import { withoutPlanKeys } from "../../../shared/workspace/layer-settings.ts";
import { go, place } from "../../state/place.ts";
import { useSignal } from "../../state/signal.ts";
import { Select } from "../../ui/fields.tsx";
import { Banner } from "../../ui/messages.tsx";
import { Housekeeping } from "../fixes/Housekeeping.tsx";
import { useRun } from "../run/current.ts";
import { FindingDetail, SeveralFindings } from "./FindingDetail.tsx";
import { FindingList } from "./FindingList.tsx";
import { ReviewBar } from "./ReviewBar.tsx";
import { WhatRan } from "./WhatRan.tsx";
import "./findings.css";

export function FindingsTab() {
  const { report } = useRun();
  const { picked } = useSignal(place);
  const { findings } = report;
  const [group, setGroup] = useState(groupShowing(findings, picked));
  const [chosenLayer, setLayer] = useState("");
  const list = findingListOf(findings, { group, layer: chosenLayer, picked });
  const { counts, layers, layer, listed, selected } = list;
  const ids = selected.map(({ id }) => id);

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
            <Select<typeof group>
              className="quiet"
              aria-label="Status"
              value={group}
              onChange={setGroup}
              options={counts.map(([name, size]) => [name, `${name} ${formatNumber(size)}`])}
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
          <small className="since">{sinceLastRun(report, localDate)}</small>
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
            <ReviewBar findings={selected} onStatus={(status) => go({ picked: list.pickedAfter(status) })} />
          </div>
        )}
      </div>
    </>
  );
}
