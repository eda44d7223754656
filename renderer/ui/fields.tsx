import { Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Radio, RadioGroup } from "react-aria-components";
import { readTypedNumber } from "../../shared/parse/typed-number.ts";

interface Controlled<Value> {
  value: Value;
  onChange(value: Value): void;
}
type Native<Tag extends "input" | "select", Value> = Omit<ComponentProps<Tag>, "value" | "onChange"> &
  Controlled<Value>;
export type Options<Value> = readonly (readonly [value: Value, title: string])[];

export function Labelled({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label className="labelled">
      <span className="label">{label}</span>
      {children}
    </label>
  );
}

/** Looks like `Labelled`, for a control of several parts, which has its own accessible name. */
export function Captioned({ caption, children }: { caption: string; children: ReactNode }) {
  return (
    <div className="labelled">
      <span className="label">{caption}</span>
      {children}
    </div>
  );
}

export function Select<Value extends string>({
  options,
  onChange,
  ...props
}: Native<"select", Value> & { options: Options<Value> }) {
  return (
    <select {...props} onChange={({ target }) => onChange(target.value as Value)}>
      {options.map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </select>
  );
}

export function Checkbox({ value, onChange, children }: Controlled<boolean> & { children: ReactNode }) {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}

/**
 * While it has the focus it shows what was typed, which may not be a number yet. It is a text field, since a
 * browser's number field drops a comma that its locale does not expect, and makes 15 of `1,5`.
 */
export function NumberInput({ value, onChange, onBlur, ...props }: Native<"input", number | undefined>) {
  const [typed, setTyped] = useState<string>();
  const isUnreadable = Boolean(typed?.trim()) && Number.isNaN(readTypedNumber(typed ?? ""));
  return (
    <input
      inputMode="decimal"
      autoComplete="off"
      {...props}
      aria-invalid={isUnreadable || props["aria-invalid"]}
      value={typed ?? value ?? ""}
      onChange={({ target }) => {
        setTyped(target.value);
        const number = readTypedNumber(target.value);
        onChange(Number.isNaN(number) ? undefined : number);
      }}
      onBlur={(event) => {
        setTyped(undefined);
        onBlur?.(event);
      }}
    />
  );
}

/** A slider or a colour. `onChange` follows the drag, and `onRelease` hears once of where it ended. */
export function DraggedInput({
  onChange,
  onRelease,
  ...props
}: Native<"input", string> & { onRelease(value: string): void }) {
  const input = useRef<HTMLInputElement>(null);
  const release = useEffectEvent(() => onRelease(input.current?.value ?? props.value));
  // React's onChange is the DOM's input event, and it has no name for the DOM's change event.
  useEffect(() => {
    const listening = new AbortController();
    input.current?.addEventListener("change", () => release(), listening);
    return () => listening.abort();
  }, []);
  return <input {...props} ref={input} onChange={({ target }) => onChange(target.value)} />;
}

/** A form is not sent while this is blank. */
export function NameInput({ onChange, ...props }: Native<"input", string>) {
  return <input required pattern=".*\S.*" {...props} onChange={({ target }) => onChange(target.value)} />;
}

export function SearchInput({ label, onChange, ...props }: Native<"input", string> & { label: string }) {
  return (
    <div className="search">
      <Search size={14} />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        {...props}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}

export function Segments<Value extends string>({
  label,
  options,
  value,
  onChange,
}: Controlled<Value> & { label: string; options: Options<Value> }) {
  return (
    <RadioGroup
      className="segments"
      orientation="horizontal"
      aria-label={label}
      value={value}
      onChange={(next) => onChange(next as Value)}
    >
      {options.map(([option, title]) => (
        <Radio key={option} value={option}>
          {title}
        </Radio>
      ))}
    </RadioGroup>
  );
}
