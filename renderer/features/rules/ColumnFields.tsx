import { isDated, isNumeric } from "../../../shared/parse/types.ts";
import type { ColumnNeeds, ReadAs } from "../../../shared/rules/definition.ts";
import type { TypedName } from "../../../shared/workspace/libraries.ts";
import { Captioned, Labelled, Select } from "../../ui/fields.tsx";
import { Picker } from "../../ui/Picker.tsx";

interface Props {
  needs: ColumnNeeds;
  columns: readonly TypedName[];
  value: readonly string[];
  onChange(columns: string[]): void;
}

/** Any column may be chosen, since its type may be a wrong guess, but those that suit come first. */
function suitableFirst(columns: readonly TypedName[], reading?: ReadAs): string[] {
  const suits = ({ type }: TypedName) =>
    reading === "number" ? isNumeric(type) : (reading === "time" || reading === "clock") && isDated(type);
  return columns.toSorted((a, b) => Number(suits(b)) - Number(suits(a))).map(({ name }) => name);
}

export function ColumnFields({ needs, columns, value, onChange }: Props) {
  const { reads, min, max, labels = ["Column"], defaultsToAll } = needs;
  if (max === 0) return null;
  if (max > labels.length) {
    return (
      <Captioned caption={min > 0 ? "Columns" : "Columns (optional)"}>
        <Picker
          label="Columns"
          value={value}
          options={suitableFirst(columns, reads[0])}
          placeholder={defaultsToAll ? "All" : undefined}
          onChange={onChange}
        />
      </Captioned>
    );
  }
  const chosen = labels.map((_, at) => value[at] ?? "");
  return (
    <div className="fields">
      {labels.map((label, at) => {
        const names = new Set(["", ...suitableFirst(columns, reads[at] ?? reads[0]), chosen[at]]);
        return (
          <Labelled key={label} label={label}>
            <Select
              value={chosen[at]}
              options={[...names].map((name) => [name, name || "Choose…"])}
              onChange={(name) => onChange(chosen.with(at, name))}
            />
          </Labelled>
        );
      })}
    </div>
  );
}
