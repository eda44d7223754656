import { use, useState } from "react";
import { readTypedNumber } from "../../../shared/parse/typed-number.ts";
import { Captioned, Checkbox, Labelled, NumberInput, Select } from "../fields.tsx";
import { Picker } from "../Picker.tsx";
import { choicesFor, type FieldProps, FormContext, type Shape, titleOf } from "./form.ts";

/** Stands for an option that is the empty text, since a list takes that for no choice. */
const EMPTY = "(empty)";

export function Choice({ shape, label, value, onChange, isRequired }: FieldProps<string>) {
  const { titles, ...setting } = use(FormContext);
  const shown = value === "" ? EMPTY : (value ?? (shape.default as string | undefined) ?? "");
  // A column that this file lacks stays among the choices, so that the form does not hide what is set.
  const options = shape.enum
    ? shape.enum
        .map(String)
        .map((option) => [option || EMPTY, titles?.[option] ?? titleOf(option || EMPTY)] as const)
    : [...new Set([...(choicesFor(shape, setting) ?? []), ...(value ? [value] : [])])].map(
        (name) => [name, name] as const,
      );
  const nothing = shape.default === undefined ? [["", isRequired ? "Choose…" : "Not set"] as const] : [];
  return (
    <Labelled label={label}>
      <Select
        value={shown}
        options={[...nothing, ...options]}
        onChange={(next) => onChange(next === EMPTY ? "" : next || undefined)}
      />
    </Labelled>
  );
}

export function Switch({ shape, label, value, onChange }: FieldProps<boolean>) {
  return (
    <Checkbox value={value ?? shape.default === true} onChange={onChange}>
      {label}
    </Checkbox>
  );
}

export function NumberField({ shape, label, value, onChange }: FieldProps<number>) {
  return (
    <Labelled label={label}>
      <NumberInput value={value} onChange={onChange} placeholder={shape.default?.toString()} />
    </Labelled>
  );
}

export function TextField({ shape, label, value, onChange }: FieldProps<string>) {
  return (
    <Labelled label={label}>
      <input
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value || undefined)}
        placeholder={exampleOf(shape)}
        spellCheck={false}
      />
    </Labelled>
  );
}

const exampleOf = ({ format, examples, default: given }: Shape) =>
  given?.toString() ?? examples?.join(", ") ?? (format === "moment" ? "2026-03-01" : undefined);

/** For a limit that is a number or a date, or an amount that may be a percentage. */
export function NumberOrText({ value, onChange, ...props }: FieldProps<number | string>) {
  const [typed, setTyped] = useState("");
  const read = (text = "") =>
    text.trim() === "" ? undefined : Number.isNaN(readTypedNumber(text)) ? text : readTypedNumber(text);
  function type(text = "") {
    setTyped(text);
    onChange(read(text));
  }
  return <TextField {...props} value={read(typed) === value ? typed : value?.toString()} onChange={type} />;
}

export function ValueList({ shape, label, path, value, onChange, isRequired }: FieldProps<unknown[]>) {
  const setting = use(FormContext);
  const item = shape.items as Shape;
  const options = choicesFor(item, setting) ?? item.enum?.map(String);
  return (
    <Captioned caption={label}>
      <Picker
        label={label}
        value={(value ?? (shape.default as unknown[] | undefined) ?? []).map(String)}
        options={options ?? setting.examples ?? []}
        isOpenEnded={!options}
        takesLists={!options}
        placeholder={
          setting.whenEmpty?.[String(path.at(-1))] ??
          (options && !isRequired && item.format !== "referenceColumn" ? "All that suit" : undefined)
        }
        onChange={(texts) => onChange(texts.length > 0 || isRequired ? texts : undefined)}
      />
    </Captioned>
  );
}
