import { type ReactNode, useState } from "react";
import { formatNumber } from "../../../shared/basics/wording.ts";
import { Button } from "../../ui/Button.tsx";
import { TableFrame } from "../../ui/Table.tsx";

const PAGE = 100;

export interface Choice {
  isTicked: boolean;
  to: string;
}

interface Props {
  label: string;
  lines: readonly { name: string; before: ReactNode; cells: number; remark?: string }[];
  choices: readonly Choice[];
  onChange(choices: Choice[]): void;
}

/** Changes by value, each to tick or overtype. Typing a value ticks it. */
export function ChoiceTable({ label, lines, choices, onChange }: Props) {
  const [shown, setShown] = useState(PAGE);
  const hasRemarks = lines.some(({ remark }) => remark);
  return (
    <div className="choices wide-dialog">
      <TableFrame label={label}>
        <thead>
          <tr>
            <th scope="col" className="narrow">
              <input
                type="checkbox"
                aria-label="All"
                checked={choices.every(({ isTicked }) => isTicked)}
                onChange={({ target }) =>
                  onChange(choices.map(({ to }) => ({ to, isTicked: target.checked })))
                }
              />
            </th>
            <th scope="col">Before</th>
            <th scope="col">After</th>
            <th scope="col" className="number narrow">
              Cells
            </th>
            {hasRemarks && (
              <th scope="col" className="narrow">
                Grade
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {lines.slice(0, shown).map(({ name, before, cells, remark }, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: one value may have several suggestions
            <tr key={at}>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Change ${name}`}
                  checked={choices[at].isTicked}
                  onChange={({ target }) =>
                    onChange(choices.with(at, { ...choices[at], isTicked: target.checked }))
                  }
                />
              </td>
              <td>{before}</td>
              <td>
                <input
                  aria-label={`New value for ${name}`}
                  placeholder="Empty"
                  value={choices[at].to}
                  onChange={({ target }) => onChange(choices.with(at, { isTicked: true, to: target.value }))}
                />
              </td>
              <td className="number">{formatNumber(cells)}</td>
              {hasRemarks && <td className="muted">{remark}</td>}
            </tr>
          ))}
        </tbody>
      </TableFrame>
      {shown < lines.length && (
        <Button look="link" onPress={() => setShown(shown + PAGE)}>
          Show more of the other {formatNumber(lines.length - shown)}
        </Button>
      )}
    </div>
  );
}
