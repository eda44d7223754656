import { type ClipboardEvent, type ReactNode, use, useEffect, useEffectEvent, useRef, useState } from "react";
import {
  ComboBox,
  ComboBoxStateContext,
  Input,
  type InputProps,
  ListBox,
  ListBoxItem,
  Popover,
} from "react-aria-components";
import { uniqueItems } from "../../shared/basics/lists.ts";
import { quote } from "../../shared/basics/wording.ts";
import { splitValues } from "../../shared/workspace/split-values.ts";
import { Chip } from "./Chip.tsx";

const MAX_OFFERED = 100;

interface Props {
  label: string;
  value: readonly string[];
  onChange(value: string[]): void;
  options: readonly string[];
  /** Whether the user may add a text that is not among the options. */
  isOpenEnded?: boolean;
  /** Whether one text may hold several values. They count from the moment that they are typed. */
  takesLists?: boolean;
  placeholder?: string;
  lead?(item: string): ReactNode;
}

/** Several texts as chips, added by typing or from a list. */
export function Picker({
  label,
  value,
  onChange,
  options,
  isOpenEnded,
  takesLists,
  placeholder = "Add…",
  lead,
}: Props) {
  const [typed, setTyped] = useState("");
  // These are part of the value already, but are still shown as the text that is being typed.
  const [pending, setPending] = useState<readonly string[]>([]);
  const frame = useRef<HTMLDivElement>(null);
  const chips = value.filter((item) => !pending.includes(item));
  const sought = typed.trim();
  const matching = options.filter(
    (option) => !chips.includes(option) && option.toLowerCase().includes(sought.toLowerCase()),
  );
  const isNew = isOpenEnded && sought !== "" && ![...options, ...chips].includes(sought);
  const offered = [
    ...matching.slice(0, MAX_OFFERED).map((id) => ({ id, title: id })),
    ...(isNew ? [{ id: sought, title: `Add ${quote(sought)}` }] : []),
  ];

  const itemsIn = (text: string) =>
    (takesLists && !options.includes(text) ? splitValues(text) : [text]).filter(
      (item) => item !== "" && !chips.includes(item),
    );

  function type(text: string) {
    setTyped(text);
    if (!takesLists) return;
    const items = itemsIn(text.trim());
    setPending(items);
    onChange([...chips, ...items]);
  }

  function add(text = "") {
    const items = itemsIn(text);
    if (items.length > 0 || pending.length > 0) onChange([...chips, ...items]);
    setTyped("");
    setPending([]);
  }

  function paste(event: ClipboardEvent) {
    const text = event.clipboardData.getData("text");
    if (!takesLists || splitValues(text).length < 2) return;
    // The input would join the lines.
    event.preventDefault();
    onChange(uniqueItems([...value, ...itemsIn(text)]));
    setTyped("");
    setPending([]);
  }

  return (
    <div className="picker" ref={frame}>
      {chips.map((item) => (
        <Chip
          key={item}
          text={item}
          lead={lead?.(item)}
          onRemove={() => onChange(value.filter((other) => other !== item))}
        />
      ))}
      {/* The box would clear its text on losing the focus, so only the input itself changes it. */}
      <ComboBox
        aria-label={label}
        items={offered}
        value={null}
        onChange={(key) => typeof key === "string" && add(key)}
        inputValue={typed}
        onBlur={() => document.hasFocus() && add(isOpenEnded || options.includes(sought) ? sought : "")}
      >
        <OpeningInput
          chosen={chips.join()}
          onChange={({ target }) => type(target.value)}
          onPaste={paste}
          placeholder={value.length > 0 ? "" : placeholder}
          onKeyDown={({ key, currentTarget }) => {
            const takesFirst =
              key === "Enter" && sought !== "" && !currentTarget.hasAttribute("aria-activedescendant");
            if (key === "Escape") add();
            else if (takesFirst)
              add(takesLists ? sought : (offered.find(({ id }) => id === sought) ?? offered.at(0))?.id);
          }}
        />
        <Popover className="popover" triggerRef={frame} placement="bottom start" maxHeight={240} offset={4}>
          <ListBox<(typeof offered)[number]> className="menu">
            {({ title }) => <ListBoxItem>{title}</ListBoxItem>}
          </ListBox>
        </Popover>
      </ComboBox>
    </div>
  );
}

/** The list opens on a click and shuts after a choice, so that Tab, passing through a form, never picks from it. */
function OpeningInput({ chosen, ...props }: InputProps & { chosen: string }) {
  const box = use(ComboBoxStateContext);
  const shut = useEffectEvent((_: string) => box?.setOpen(false));
  useEffect(() => shut(chosen), [chosen]);
  return <Input {...props} onClick={() => box?.open(null, "manual")} />;
}
