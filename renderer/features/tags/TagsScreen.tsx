import { RAISING_WEIGHTS } from "../../../shared/scoring/tags.ts";
import { perform } from "../../state/perform.ts";
import { useCollections, useTags } from "../../state/workspace.ts";
import { NameForm } from "../../ui/NameForm.tsx";
import { CollectionTable } from "./CollectionTable.tsx";
import { TagRow } from "./TagRow.tsx";
import "./tags.css";

export default function TagsScreen() {
  const tags = useTags().value ?? [];
  const collections = useCollections().value ?? [];
  return (
    <div className="page">
      <section className="stack">
        <h1>Tags and collections</h1>
        <p className="muted">
          A tag says what matters. Its weight moves the importance of a dataset's findings, and sets that
          dataset's share of its collection's score. A collection is a group of datasets that are scored
          together.
        </p>
        {tags.length > 0 && (
          <div>
            <div className="tag-row head" aria-hidden>
              {["Tag", "Weight", "Counts in", "Used on"].map((title) => (
                <span key={title}>{title}</span>
              ))}
            </div>
            {tags.map((tag) => (
              <TagRow key={tag.name} tag={tag} collections={collections.flatMap(({ name }) => name ?? [])} />
            ))}
          </div>
        )}
        <datalist id="importance-bands">
          {[0, ...RAISING_WEIGHTS].map((weight) => (
            <option key={weight} value={weight} />
          ))}
        </datalist>
        <NameForm
          noun="tag"
          isFree={(name) => !tags.some((tag) => tag.name === name)}
          onAdd={(name) => perform({ type: "saveTag", name })}
        />
      </section>
      {collections.map((collection) => (
        <CollectionTable key={collection.name ?? ""} collection={collection} />
      ))}
    </div>
  );
}
