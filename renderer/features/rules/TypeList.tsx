import { useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { groupBy } from "../../../shared/basics/lists.ts";
import { capitalize } from "../../../shared/basics/wording.ts";
import type { RuleType } from "../../../shared/rules/definition.ts";
import { aboutOf, typesMatching } from "../../../shared/workspace/rule-types.ts";
import { Button } from "../../ui/Button.tsx";
import { SearchInput } from "../../ui/fields.tsx";
import { Prose } from "./Prose.tsx";

export function TypeList({ onPick, onCancel }: { onPick(type: RuleType): void; onCancel(): void }) {
  const [search, setSearch] = useState("");
  const types = typesMatching(search);
  const groups = groupBy(types, ({ dimension }) => (search.trim() ? "Matches" : capitalize(dimension)));
  return (
    <>
      <form
        className="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          if (types.length > 0) onPick(types[0]);
        }}
      >
        <h2>What must hold?</h2>
        <SearchInput label="Search types of rule" value={search} onChange={setSearch} autoFocus />
        <span className="push" />
        <Button look="quiet" onPress={onCancel}>
          Cancel
        </Button>
      </form>
      <div className="page rule-types">
        {[...groups].map(([title, members]) => (
          <section key={title} aria-label={title}>
            <h3>{title}</h3>
            {members.map((type) => (
              <AriaButton key={type.type} onPress={() => onPick(type)}>
                <strong>{type.title}</strong>
                <small>
                  <Prose text={aboutOf(type)} />
                </small>
              </AriaButton>
            ))}
          </section>
        ))}
        {types.length === 0 && (
          <p className="muted">No type has that name. “Satisfies an expression” can say almost anything.</p>
        )}
      </div>
    </>
  );
}
