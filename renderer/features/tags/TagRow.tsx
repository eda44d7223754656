import { Trash2 } from "lucide-react";
import { useState } from "react";
import { count, quoteAll } from "../../../shared/basics/wording.ts";
import { bandOf, type TagListing, type TagUse } from "../../../shared/workspace/tagging.ts";
import type { Tag } from "../../../shared/workspace/workspace.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { DraggedInput } from "../../ui/fields.tsx";
import { Picker } from "../../ui/Picker.tsx";

export function TagRow({
  tag: { uses, ...stored },
  collections,
}: {
  tag: TagListing;
  collections: readonly string[];
}) {
  // What is being dragged or stored, which the row shows without waiting.
  const [edited, setEdited] = useState<Partial<Tag>>();
  const tag = { ...stored, ...edited };
  const { name, colour, weight } = tag;

  async function save(change: Partial<Tag>) {
    setEdited(change);
    await perform({ type: "saveTag", name, change });
    setEdited((latest) => (latest === change ? undefined : latest));
  }

  return (
    <fieldset className="tag-row" aria-label={`Tag ${name}`}>
      <div className="row">
        <DraggedInput
          type="color"
          aria-label="Colour"
          value={colour}
          onChange={(next) => setEdited({ colour: next })}
          onRelease={(next) => save({ colour: next })}
        />
        <strong className="clip" title={name}>
          <bdi>{name}</bdi>
        </strong>
      </div>
      <div className="weight">
        <DraggedInput
          type="range"
          aria-label="Weight"
          aria-valuetext={`${weight}: ${bandOf(weight)}`}
          min={-10}
          max={10}
          list="importance-bands"
          value={String(weight)}
          onChange={(next) => setEdited({ weight: Number(next) })}
          onRelease={(next) => save({ weight: Number(next) })}
        />
        <strong>{weight}</strong>
        <small>{bandOf(weight)}</small>
      </div>
      <Picker
        label={`Collections in which ${name} counts`}
        value={tag.collections ?? []}
        options={collections}
        placeholder="Every collection"
        onChange={(names) => save({ collections: names.length > 0 ? names : undefined })}
      />
      <ul>
        {uses.map((use) => (
          <li key={use.dataset}>
            <bdi>{use.dataset}</bdi> <small>· {describe(use)}</small>
          </li>
        ))}
        {uses.length === 0 && <li className="muted">Nothing yet</li>}
      </ul>
      <Button
        icon={Trash2}
        aria-label={`Delete ${name}`}
        onPress={() => perform({ type: "deleteTag", name })}
      />
    </fieldset>
  );
}

function describe({ isOnDataset, columns, rules, effect }: TagUse): string {
  const moved =
    effect === 0
      ? "score unchanged"
      : `${count(Math.abs(effect), "point")} ${effect < 0 ? "lower" : "higher"}`;
  return [
    isOnDataset || rules.length > 0 ? moved : [],
    columns.length > 0 ? `on ${quoteAll(columns)}` : [],
    rules.length > 0 ? `on ${count(rules.length, "rule")}` : [],
  ]
    .flat()
    .join(", ");
}
