import { Trash2 } from "lucide-react";
import { useState } from "react";
import { count, quote, quoteAll } from "../../../shared/basics/wording.ts";
import { bandOf, removeTag, type TagListing, type TagUse } from "../../../shared/workspace/tagging.ts";
import type { Tag } from "../../../shared/workspace/workspace.ts";
import { attempt } from "../../state/notices.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { confirmDeletion } from "../../ui/Dialog.tsx";
import { Picker } from "../../ui/Picker.tsx";

export function TagRow({
  tag: { uses, ...kept },
  collections,
}: {
  tag: TagListing;
  collections: readonly string[];
}) {
  // While it has the focus, the row shows what was set and does not wait for the store.
  const [edited, setEdited] = useState<Tag>();
  const tag = edited ?? kept;
  const { name, colour, weight } = tag;

  function change(settings: Partial<Tag>) {
    setEdited({ ...tag, ...settings });
    void attempt(() => workspace.tags.put({ ...tag, ...settings }));
  }

  async function remove() {
    const consequence = `It is taken off ${count(uses.length, "dataset")}, and their scores follow.`;
    if (await confirmDeletion(`Delete the tag ${quote(name)}?`, consequence))
      await removeTag(workspace, name);
  }

  return (
    <fieldset className="tag-row" aria-label={`Tag ${name}`} onBlur={() => setEdited(undefined)}>
      <div className="row">
        <input
          type="color"
          aria-label="Colour"
          value={colour}
          onChange={({ target }) => change({ colour: target.value })}
        />
        <strong className="clip" title={name}>
          <bdi>{name}</bdi>
        </strong>
      </div>
      <div className="weight">
        <input
          type="range"
          aria-label="Weight"
          aria-valuetext={`${weight}: ${bandOf(weight)}`}
          min={-10}
          max={10}
          list="importance-bands"
          value={weight}
          onChange={({ target }) => change({ weight: target.valueAsNumber })}
        />
        <strong>{weight}</strong>
        <small>{bandOf(weight)}</small>
      </div>
      <Picker
        label={`Collections in which ${name} counts`}
        value={tag.collections ?? []}
        options={collections}
        placeholder="Every collection"
        onChange={(names) => change({ collections: names.length > 0 ? names : undefined })}
      />
      <ul>
        {uses.map((use) => (
          <li key={use.dataset}>
            <bdi>{use.dataset}</bdi> <small>· {describe(use)}</small>
          </li>
        ))}
        {uses.length === 0 && <li className="muted">Nothing yet</li>}
      </ul>
      <Button icon={Trash2} aria-label={`Delete ${name}`} onPress={() => attempt(remove)} />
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
