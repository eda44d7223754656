import { type SubmitEvent, useState } from "react";
import { Button } from "./Button.tsx";

interface Props {
  noun: string;
  isFree(name: string): boolean;
  onAdd(name: string): unknown;
}

/** Adds a thing that needs only a name to start with. */
export function NameForm({ noun, isFree, onAdd }: Props) {
  const [typed, setTyped] = useState("");
  const [name, label] = [typed.trim(), `Name of a new ${noun}`];
  function add(event: SubmitEvent) {
    event.preventDefault();
    onAdd(name);
    setTyped("");
  }
  return (
    <form className="row" onSubmit={add}>
      <input
        aria-label={label}
        placeholder={label}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <Button type="submit" isDisabled={name === "" || !isFree(name)}>
        Add {noun}
      </Button>
    </form>
  );
}
