import { useState } from "react";
import type { MergeStep } from "../../../shared/fixes/decisions.ts";
import { EVEN_ODDS } from "../../../shared/layers/dupes/fuzzy/model.ts";
import type { Fixing } from "../../../shared/workbench/fixer.ts";
import { Captioned, Checkbox, DraggedInput, Labelled, Segments } from "../../ui/fields.tsx";
import { Picker } from "../../ui/Picker.tsx";
import { useFixer } from "./fixing.ts";

/** Rows that score less have next to nothing in common. */
const LOWEST_CUT = 50;

interface Props {
  fixing: Fixing;
  step: MergeStep;
}

export function MatchSettings({ fixing, step, onChange }: Props & { onChange(step: MergeStep): void }) {
  const columns = useFixer("columns", fixing).value ?? [];
  const [dragged, setDragged] = useState<string>();
  const cut = dragged ?? String(step.score ?? EVEN_ODDS);
  return (
    <div className="match-settings">
      <Captioned caption="Compare">
        <Picker
          label="Compare"
          value={step.columns}
          options={columns}
          onChange={(names) => onChange({ ...step, columns: names })}
        />
      </Captioned>
      <Captioned caption="Merge rows that">
        <Segments
          label="Merge rows that"
          value={step.match ?? "exact"}
          options={[
            ["exact", "Are equal"],
            ["fuzzy", "Look alike"],
          ]}
          onChange={(match) => onChange({ ...step, match })}
        />
      </Captioned>
      {step.match === "fuzzy" && (
        <div className="labelled">
          <Labelled label={`Cut: a match score of ${cut} or more`}>
            <DraggedInput
              type="range"
              min={LOWEST_CUT}
              max={100}
              value={cut}
              onChange={setDragged}
              onRelease={(value) => {
                setDragged(undefined);
                onChange({ ...step, score: Number(value) });
              }}
            />
          </Labelled>
          <Checkbox
            value={step.cautious ?? false}
            onChange={(cautious) => onChange({ ...step, cautious: cautious || undefined })}
          >
            Heed the other columns
          </Checkbox>
        </div>
      )}
    </div>
  );
}

/** The other side of the cut from the first group under review. */
export function NearestMiss({ fixing, step }: Props) {
  const { value: miss } = useFixer("nearestMiss", fixing, { ...step, keep: undefined });
  return (
    miss && (
      <div className="nearest-miss">
        <small>Left apart, unless you lower the cut</small>
        <div>
          <p className="clip">{miss[0].join(" · ")}</p>
          <p className="clip">{miss[1].join(" · ")}</p>
        </div>
      </div>
    )
  );
}
