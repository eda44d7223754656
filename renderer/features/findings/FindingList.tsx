import { Square, SquareCheck } from "lucide-react";
import { useState } from "react";
import { Checkbox, GridList, GridListItem, type Key } from "react-aria-components";
import { capitalize, formatNumber } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { layerTitle } from "../../../shared/export/describe.ts";
import { go } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { Importance } from "./Importance.tsx";

const UNFOLDED = 10;

export function FindingList({
  findings,
  selected,
}: {
  findings: readonly Finding[];
  selected: readonly string[];
}) {
  const [isUnfolded, setIsUnfolded] = useState(false);
  // The list's own selection knows where a Shift range starts, so it is handed back for as long as it holds.
  const [listSelection, setListSelection] = useState(new Set<Key>());
  const isListSelection =
    listSelection.size === selected.length && selected.every((id) => listSelection.has(id));
  const hidesSelected = findings.slice(UNFOLDED).some(({ id }) => selected.includes(id));
  const shown = isUnfolded || hidesSelected ? findings : findings.slice(0, UNFOLDED);
  if (findings.length === 0) return <p className="finding-list none muted">No findings here.</p>;
  return (
    <div className="finding-list" data-several={selected.length > 1 || undefined}>
      <GridList
        aria-label="Findings"
        items={shown}
        selectionMode="multiple"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={isListSelection ? listSelection : selected}
        onSelectionChange={(selection) => {
          const keys = selection === "all" ? new Set(findings.map(({ id }) => id)) : selection;
          setListSelection(keys);
          go({ picked: [...keys].map(String) });
        }}
      >
        {(finding) => (
          <GridListItem className="finding" textValue={finding.headline}>
            <Importance finding={finding} />
            <span>{finding.headline}</span>
            <span className="points">{finding.points > 0 ? `−${finding.points}` : "0"}</span>
            <small>{labelsOf(finding)}</small>
            <Checkbox slot="selection">
              {({ isSelected }) => (isSelected ? <SquareCheck size={16} /> : <Square size={16} />)}
            </Checkbox>
          </GridListItem>
        )}
      </GridList>
      {shown.length < findings.length && (
        <Button look="link" onPress={() => setIsUnfolded(true)}>
          Show {formatNumber(findings.length - shown.length)} more
        </Button>
      )}
    </div>
  );
}

function labelsOf({ layer, importance, trend, status }: Finding): string {
  const labels = [layerTitle(layer), importance, trend ?? [], status === "open" ? [] : status];
  return labels.flat().map(capitalize).join(" · ");
}
