import { use } from "react";
import { Checkbox, Labelled, NumberInput, Select } from "../fields.tsx";
import { Picker } from "../Picker.tsx";
import { type FieldProps, FormContext, type Shape, titleOf } from "./form.ts";

export function Choice({ shape, label, value, onChange, isRequired }: FieldProps<string>) {
  const { columns, titles } = use(FormContext);
  const shown = value ?? (shape.default as string | undefined) ?? "";
  // A column that this file lacks stays among the choices, so that the form does not hide what is set.
  const options = shape.enum
    ? shape.enum.map(
        (option) => [String(option), titles?.[String(option)] ?? titleOf(String(option))] as const,
      )
    : [...new Set([...columns, ...(value ? [value] : [])])].map((name) => [name, name] as const);
  const nothing = shape.default === undefined ? [["", isRequired ? "Choose…" : "Not set"] as const] : [];
  return (
    <Labelled label={label}>
      <Select
        value={shown}
        options={[...nothing, ...options]}
        onChange={(next) => onChange(next || undefined)}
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
        placeholder={shape.default?.toString()}
      />
    </Labelled>
  );
}

export function Texts({ shape, label, value = [], onChange, isRequired }: FieldProps<string[]>) {
  const { columns } = use(FormContext);
  const item = shape.items as Shape;
  const options = item.format === "column" ? columns : item.enum?.map(String);
  return (
    <div className="labelled">
      <span className="label">{label}</span>
      <Picker
        label={label}
        value={value}
        options={options ?? []}
        isOpenEnded={!options}
        placeholder={options && !isRequired ? "All that suit" : undefined}
        onChange={(texts) => onChange(texts.length > 0 || isRequired ? texts : undefined)}
      />
    </div>
  );
}
