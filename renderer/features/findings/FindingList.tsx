import { ChevronDown, ChevronRight, Square, SquareCheck } from "lucide-react";
import { use, useState } from "react";
import { type Key, ListBox, ListBoxItem, ListStateContext } from "react-aria-components";
import { capitalize, count, formatNumber } from "../../../shared/basics/wording.ts";
import type { Finding } from "../../../shared/check/report.ts";
import { layerTitle, weightOf } from "../../../shared/export/describe.ts";
import { isNote } from "../../../shared/scoring/standing.ts";
import { folded, isHousekeeping } from "../../../shared/workspace/finding-list.ts";
import { go } from "../../state/place.ts";
import { Button } from "../../ui/Button.tsx";
import { useProgress } from "../fixes/fixing.ts";
import { Importance } from "./Importance.tsx";

interface Props {
  findings: readonly Finding[];
  selected: readonly string[];
}

export function FindingList({ findings, selected }: Props) {
  const faults = findings.filter((finding) => !isNote(finding));
  const notes = findings.filter(isNote);
  return (
    <div className="finding-list" data-several={selected.length > 1 || undefined}>
      {faults.length > 0 ? (
        <Listed label="Findings" findings={faults} selected={selected} />
      ) : (
        <p className="none muted">No findings here.</p>
      )}
      {notes.length > 0 && <Notes findings={notes} selected={selected} />}
    </div>
  );
}

function Notes({ findings, selected }: Props) {
  const [isOpened, setIsOpened] = useState(false);
  // A link from another tab may lead to a note.
  const holdsSelected = findings.some(({ id }) => selected.includes(id));
  const isOpen = isOpened || holdsSelected;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  function toggle() {
    if (holdsSelected) go({ picked: [] });
    setIsOpened(!isOpen);
  }
  return (
    <>
      <button type="button" className="notes-fold" aria-expanded={isOpen} onClick={toggle}>
        <Chevron size={16} /> {count(findings.length, "note")}
      </button>
      {isOpen && <Listed label="Notes" findings={findings} selected={selected} />}
    </>
  );
}

function Listed({ label, findings, selected }: Props & { label: string }) {
  const [isUnfolded, setIsUnfolded] = useState(false);
  // The list's own selection knows where a Shift range starts, so it is handed back for as long as it holds.
  const [listSelection, setListSelection] = useState(new Set<Key>());
  const isListSelection =
    listSelection.size === selected.length && selected.every((id) => listSelection.has(id));
  const selectedHere = selected.filter((id) => findings.some((finding) => finding.id === id));
  const { first, rest } = folded(findings);
  const shown = isUnfolded || rest.some(({ id }) => selected.includes(id)) ? findings : first;
  const progress = useProgress();
  return (
    <>
      <ListBox
        aria-label={label}
        items={shown}
        dependencies={[progress]}
        selectionMode="multiple"
        selectionBehavior="replace"
        disallowEmptySelection
        selectedKeys={isListSelection ? listSelection : selectedHere}
        onSelectionChange={(selection) => {
          const keys = selection === "all" ? new Set(findings.map(({ id }) => id)) : selection;
          setListSelection(keys);
          go({ picked: [...keys].map(String) });
        }}
      >
        {(finding) => (
          <ListBoxItem className="finding" textValue={finding.headline}>
            <Importance finding={finding} />
            <span>{finding.headline}</span>
            <span className="points">
              {finding.points > 0 ? `−${finding.points}` : isNote(finding) ? "" : "0"}
            </span>
            <small>
              {labelsOf(finding)}
              {progress?.has(finding.id) && (
                <span className="pass">
                  {" "}
                  · {progress.get(finding.id)?.isComplete ? "Fixed" : "Partly fixed"}
                </span>
              )}
            </small>
            <Tick id={finding.id} />
          </ListBoxItem>
        )}
      </ListBox>
      {shown.length < findings.length && (
        <Button look="link" onPress={() => setIsUnfolded(true)}>
          Show {formatNumber(rest.length)} more
          {rest.every(isHousekeeping) && ", all housekeeping"}
        </Button>
      )}
    </>
  );
}

/** For the pointer, which it spares the modifier keys. An option may hold no control, and tells its own state. */
function Tick({ id }: { id: string }) {
  const selection = use(ListStateContext)?.selectionManager;
  const Icon = selection?.isSelected(id) ? SquareCheck : Square;
  return (
    <span
      className="tick"
      aria-hidden
      // A press on the option itself would replace the selection.
      onPointerDown={(event) => event.stopPropagation()}
      onClick={(event) => {
        event.stopPropagation();
        selection?.toggleSelection(id);
      }}
    >
      <Icon size={16} />
    </span>
  );
}

function labelsOf(finding: Finding): string {
  const { layer, trend, status } = finding;
  const labels = [layerTitle(layer), weightOf(finding), trend ?? [], status === "open" ? [] : status];
  return labels.flat().map(capitalize).join(" · ");
}
