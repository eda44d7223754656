import { Plus, Trash2 } from "lucide-react";
import { use } from "react";
import { Button } from "../Button.tsx";
import { Captioned } from "../fields.tsx";
import { Picker } from "../Picker.tsx";
import { type FieldProps, FormContext, type Shape, titleOf } from "./form.ts";

type Settings = Record<string, unknown>;

export function Group({ shape, label, path, value = {}, onChange, isRequired }: FieldProps<Settings>) {
  const { Field } = use(FormContext);
  const properties = Object.entries((shape.properties ?? {}) as Record<string, Shape>).filter(
    ([, { format }]) => format !== "id",
  );
  const isNamed = typeof path.at(-1) === "string";
  function set(key: string, next: unknown) {
    const entries = Object.entries({ ...value, [key]: next }).filter(([, item]) => item !== undefined);
    const isLeftOut = entries.length === 0 && isNamed && !isRequired;
    onChange(isLeftOut ? undefined : Object.fromEntries(entries));
  }
  return (
    <fieldset className="fields">
      <legend className={isNamed ? "" : "unseen"}>{label}</legend>
      {properties.map(([key, property]) => (
        <Field
          key={key}
          shape={property}
          label={property.description ?? titleOf(key)}
          path={[...path, key]}
          value={value[key]}
          onChange={(next) => set(key, next)}
          isRequired={shape.required?.includes(key)}
        />
      ))}
    </fieldset>
  );
}

/** A list of groups, each of which can be removed. */
export function Entries({ shape, label, path, value = [], onChange, isRequired }: FieldProps<Settings[]>) {
  const { Field, nouns } = use(FormContext);
  const noun = nouns?.[String(path.at(-1) ?? "")];
  const remove = (at: number) =>
    onChange(value.length > 1 || isRequired ? value.toSpliced(at, 1) : undefined);
  return (
    <div className="stack">
      {path.length > 0 && <strong>{label}</strong>}
      {value.map((entry, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: entries have only their order
        <div key={at} className="entry">
          <Field
            shape={shape.items as Shape}
            label={`${label} ${at + 1}`}
            path={[...path, at]}
            value={entry}
            onChange={(next) => onChange(value.with(at, next as Settings))}
          />
          <Button icon={Trash2} aria-label={`Remove ${label} ${at + 1}`} onPress={() => remove(at)} />
        </div>
      ))}
      <div>
        <Button icon={Plus} onPress={() => onChange([...value, {}])}>
          {noun ? `Add a ${noun}` : value.length > 0 ? "Add another" : "Add"}
        </Button>
      </div>
    </div>
  );
}

/** Settings for each of some names, which the user picks first. */
export function Keyed({ shape, label, path, value = {}, onChange }: FieldProps<Settings>) {
  const { Field, columns } = use(FormContext);
  const isByColumn = (shape.propertyNames as Shape | undefined)?.format === "column";
  const valueShape = shape.additionalProperties as Shape;
  const known = new Map(Object.entries(value));
  const start = valueShape.type === "object" ? {} : undefined;
  return (
    <div className="stack">
      <Captioned caption={label}>
        <Picker
          label={label}
          value={[...known.keys()]}
          options={isByColumn ? columns : []}
          isOpenEnded
          onChange={(names) =>
            onChange(
              names.length > 0
                ? Object.fromEntries(names.map((name) => [name, known.get(name) ?? start]))
                : undefined,
            )
          }
        />
      </Captioned>
      <div className="fields">
        {[...known].map(([name, settings]) => (
          <Field
            key={name}
            shape={valueShape}
            label={name}
            path={[...path, name]}
            value={settings}
            onChange={(next) => onChange({ ...value, [name]: next })}
            isRequired
          />
        ))}
      </div>
    </div>
  );
}
