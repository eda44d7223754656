import { type ReactNode, use, useEffect, useEffectEvent, useRef, useState } from "react";
import {
  ComboBox,
  ComboBoxStateContext,
  Input,
  type InputProps,
  ListBox,
  ListBoxItem,
  Popover,
} from "react-aria-components";
import { quote } from "../../shared/basics/wording.ts";
import { Chip } from "./Chip.tsx";

const MAX_OFFERED = 100;

interface Props {
  label: string;
  value: readonly string[];
  onChange(value: string[]): void;
  options: readonly string[];
  /** Whether the user may add a text that is not among the options. */
  isOpenEnded?: boolean;
  placeholder?: string;
  lead?(item: string): ReactNode;
}

/** Several texts as chips, added by typing or from a list. */
export function Picker({ label, value, onChange, options, isOpenEnded, placeholder = "Add…", lead }: Props) {
  const [typed, setTyped] = useState("");
  const frame = useRef<HTMLDivElement>(null);
  const sought = typed.trim();
  const matching = options.filter(
    (option) => !value.includes(option) && option.toLowerCase().includes(sought.toLowerCase()),
  );
  const isNew = isOpenEnded && sought !== "" && ![...options, ...value].includes(sought);
  const offered = [
    ...matching.slice(0, MAX_OFFERED).map((id) => ({ id, title: id })),
    ...(isNew ? [{ id: sought, title: `Add ${quote(sought)}` }] : []),
  ];

  function add(item: string | number | null | undefined) {
    if (typeof item !== "string") return;
    onChange([...value, item]);
    setTyped("");
  }

  return (
    <div className="picker" ref={frame}>
      {value.map((item) => (
        <Chip
          key={item}
          text={item}
          lead={lead?.(item)}
          onRemove={() => onChange(value.filter((other) => other !== item))}
        />
      ))}
      {/* Only a choice from the list is added, and a new text is offered there too. */}
      <ComboBox
        aria-label={label}
        items={offered}
        value={null}
        onChange={add}
        inputValue={typed}
        onInputChange={setTyped}
      >
        <OpeningInput
          chosen={value.join()}
          placeholder={value.length > 0 ? "" : placeholder}
          onKeyDown={({ key, currentTarget }) => {
            const takesFirst =
              key === "Enter" && sought !== "" && !currentTarget.hasAttribute("aria-activedescendant");
            if (takesFirst) add((offered.find(({ id }) => id === sought) ?? offered.at(0))?.id);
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
