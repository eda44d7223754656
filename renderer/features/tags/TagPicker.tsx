import { TAG_COLOUR } from "../../../shared/workspace/tagging.ts";
import { perform } from "../../state/perform.ts";
import { useCollections, useTags } from "../../state/workspace.ts";
import { Picker } from "../../ui/Picker.tsx";
import "./tags.css";

export function TagPicker(props: {
  label: string;
  value: readonly string[];
  onChange(tags: string[]): void;
}) {
  const tags = useTags().value ?? [];
  const dot = (name: string) => (
    <span
      className="dot"
      style={{ background: tags.find((tag) => tag.name === name)?.colour ?? TAG_COLOUR }}
    />
  );
  return (
    <Picker
      {...props}
      options={tags.map(({ name }) => name)}
      isOpenEnded
      placeholder="Add a tag…"
      lead={dot}
    />
  );
}

export function DatasetTags({ dataset, value }: { dataset: string; value: readonly string[] }) {
  const change = (tags: string[]) => perform({ type: "changeSettings", dataset, settings: { tags } });
  return <TagPicker label={`Tags of ${dataset}`} value={value} onChange={change} />;
}

export function CollectionPicker({ dataset, value }: { dataset: string; value?: string }) {
  const collections = useCollections().value ?? [];
  const move = (collection?: string) =>
    perform({ type: "changeSettings", dataset, settings: { collection } });
  return (
    <Picker
      label={`Collection of ${dataset}`}
      value={value === undefined ? [] : [value]}
      onChange={(names) => move(names.at(-1))}
      options={collections.flatMap(({ name }) => name ?? [])}
      isOpenEnded
      placeholder="Choose or name…"
    />
  );
}
