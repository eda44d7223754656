import { quote } from "../../../shared/basics/wording.ts";
import { TAG_COLOUR } from "../../../shared/workspace/tagging.ts";
import { changeWeighing } from "../../state/runs.ts";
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
  const change = (tags: string[]) =>
    changeWeighing(`Changed the tags of ${quote(dataset)}`, dataset, (plan) => ({ ...plan, tags }));
  return <TagPicker label={`Tags of ${dataset}`} value={value} onChange={change} />;
}

export function CollectionPicker({ dataset, value }: { dataset: string; value?: string }) {
  const collections = useCollections().value ?? [];
  // The tags that an imported plan gave its collection must not follow the dataset into another.
  const move = (collection?: string) =>
    changeWeighing(`Changed the collection of ${quote(dataset)}`, dataset, (plan) => ({
      ...plan,
      collection,
      collectionTags: undefined,
    }));
  return (
    <Picker
      label={`Collection of ${dataset}`}
      value={value === undefined ? [] : [value]}
      onChange={(names) => move(names.at(-1))}
      options={collections.flatMap(({ name }) => name ?? [])}
      isOpenEnded
      placeholder="Choose or name one…"
    />
  );
}
