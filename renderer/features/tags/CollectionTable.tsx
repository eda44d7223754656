import { sum } from "../../../shared/basics/lists.ts";
import { percent } from "../../../shared/basics/wording.ts";
import type { CollectionListing } from "../../../shared/workspace/overview.ts";
import { ask } from "../../state/dialogs.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { RenameDialog } from "../../ui/RenameDialog.tsx";
import { CollectionScore } from "./CollectionScore.tsx";
import { CollectionPicker, DatasetTags, TagPicker } from "./TagPicker.tsx";

async function rename(name: string) {
  const remark = "Under the name of another collection, it joins that one.";
  const to = await ask<string>((answer) => (
    <RenameDialog title="Rename collection" name={name} remark={remark} answer={answer} />
  ));
  if (to !== undefined) await perform({ type: "renameCollection", name, to });
}

export function CollectionTable({ collection }: { collection: CollectionListing }) {
  const { name, tags, datasets } = collection;
  const title = name ?? "In no collection";
  const whole = sum(datasets.map(({ weight }) => weight));
  // Outside a collection there is no common score to have a share in.
  const isScored = name !== undefined;
  return (
    <section className="stack">
      <div className="row collection-head">
        <h2 className="clip">{title}</h2>
        {isScored && (
          <>
            <CollectionScore collection={collection} />
            <Button look="link" aria-label={`Rename ${name}`} onPress={() => rename(name)}>
              Rename
            </Button>
            <small className="push">Tags for all its datasets</small>
            <TagPicker
              label={`Tags of the collection ${name}`}
              value={tags}
              onChange={(next) => perform({ type: "tagCollection", name, tags: next })}
            />
          </>
        )}
      </div>
      <table className="table members" aria-label={title}>
        <thead>
          <tr>
            {["Dataset", "Collection", "Tags"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
            {["Score", "Weight", "Share"].map((heading) => (
              <th key={heading} scope="col" className="number">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {datasets.map((dataset) => (
            <tr key={dataset.name}>
              <td title={dataset.name}>
                <bdi>{dataset.name}</bdi>
              </td>
              <td>
                <CollectionPicker dataset={dataset.name} value={name} />
              </td>
              <td>
                <DatasetTags dataset={dataset.name} value={dataset.tags} />
              </td>
              <td className="number">{dataset.score}</td>
              <td className="number">{isScored ? dataset.weight : "–"}</td>
              <td className="number">{isScored ? percent(dataset.weight / whole) : "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
