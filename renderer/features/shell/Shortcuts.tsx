import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { type Command, keysOf, MODIFIER } from "./keys.ts";

const OTHER_KEYS = [
  ["Move in a list, the tabs or the grid", "Arrows"],
  ["Select several findings or cells", "Shift+Arrows"],
  ["Open; on a column's header, sort and filter", "Enter"],
  ["First or last cell", `${MODIFIER}+Home, End`],
  ["Copy the selected cells", `${MODIFIER}+C`],
  ["Edit the selected cell", "F2"],
  ["Duplicates: same, different, take a row out", "S, D, 1–9"],
  ["Duplicates: next, previous, take back", "N, P, U"],
  ["Run the query, or merge all groups", `${MODIFIER}+Enter`],
  ["Close", "Escape"],
];

export function Shortcuts({ commands, close }: { commands: readonly Command[]; close(): void }) {
  const withKeys = commands
    .filter(({ key }) => key)
    .map((command) => [command.title.replace("…", ""), keysOf(command)]);
  return (
    <Dialog title="Keyboard shortcuts">
      <dl>
        {[...withKeys, ...OTHER_KEYS].map(([title, keys]) => (
          <div key={title} className="row shortcut">
            <dt>{title}</dt>
            <dd className="push">
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
      <footer>
        <Button onPress={() => close()}>Close</Button>
      </footer>
    </Dialog>
  );
}
