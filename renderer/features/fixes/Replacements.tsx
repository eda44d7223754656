import { ArrowRight } from "lucide-react";
import { useState } from "react";
import type { FieldProps } from "../../ui/form/form.ts";

type Pair = [from: string, to: string | null];

/** The values of a `replace` step. There is always an empty line for one more. */
export function Replacements({ value, onChange }: FieldProps) {
  const [pairs, setPairs] = useState<Pair[]>(() => Object.entries(value ?? {}));
  const lines: Pair[] = pairs.at(-1)?.[0] === "" ? pairs : [...pairs, ["", null]];
  function set(at: number, pair: Pair) {
    const next = lines.with(at, pair).slice(0, Math.max(pairs.length, at + 1));
    const filled = next.filter(([from]) => from !== "");
    setPairs(next);
    onChange(filled.length > 0 ? Object.fromEntries(filled) : undefined);
  }
  return (
    <div className="replacements">
      <span className="label">Values, and what takes their place</span>
      {lines.map(([from, to], at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line's value changes as it is typed
        <div key={at} className="row">
          <input
            aria-label={`Value ${at + 1}`}
            placeholder="A whole cell's value"
            value={from}
            onChange={({ target }) => set(at, [target.value, to])}
          />
          <ArrowRight size={16} className="muted" />
          <input
            aria-label={`Replacement ${at + 1}`}
            placeholder="Empty"
            value={to ?? ""}
            onChange={({ target }) => set(at, [from, target.value || null])}
          />
        </div>
      ))}
    </div>
  );
}
