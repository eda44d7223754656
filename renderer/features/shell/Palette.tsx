import { useState } from "react";
import { Autocomplete, Dialog, Input, ListBox, ListBoxItem, TextField } from "react-aria-components";
import { searchAmong } from "../../../shared/workspace/search.ts";
import { go, goToRun, shownDelivery, shownRun } from "../../state/place.ts";
import { useStored } from "../../state/queries.ts";
import { workspace } from "../../state/workspace.ts";
import { deliveryActions } from "../delivery/actions.tsx";
import { writeToSenderOf } from "../letter/write.tsx";
import type { Entry } from "./keys.ts";
import { type Command, keysOf } from "./keys.ts";
import { letterEntry, runEntries } from "./run-entries.ts";
import { SCREENS } from "./screens.ts";

const MAX_RESULTS = 50;

/** Finds any action, screen, dataset or finding, by its name or by what the trade calls it. */
export function Palette({ commands, close }: { commands: readonly Command[]; close(): void }) {
  const [search, setSearch] = useState("");
  const datasets = useStored(["datasets"], () => workspace.history.datasets()).value ?? [];
  const [run, delivery] = [shownRun.get(), shownDelivery.get()];
  const entries: Entry[] = [
    ...(run ? runEntries(run) : []),
    ...(delivery ? [letterEntry(() => writeToSenderOf(delivery)), ...deliveryActions(delivery)] : []),
    // The list would take a command's `key` for its id.
    ...commands.map((command) => ({ ...command, key: undefined, hint: keysOf(command) })),
    ...SCREENS.map(({ id, title }) => ({ title, hint: "Screen", run: () => go({ screen: id }) })),
    ...datasets.map((name) => ({ title: name, hint: "Dataset", run: () => goToRun(name) })),
  ];
  const numbered = entries.map((entry, at) => ({ ...entry, id: `entry-${at}` }));
  const items = search.trim()
    ? searchAmong(numbered, search).slice(0, MAX_RESULTS)
    : numbered.filter(({ isRare }) => !isRare);
  return (
    <Dialog className="palette" aria-label="Search">
      <Autocomplete inputValue={search} onInputChange={setSearch}>
        <TextField aria-label="Search" autoFocus>
          <Input role="combobox" aria-expanded placeholder="Search actions, datasets and findings" />
        </TextField>
        <ListBox
          className="menu"
          aria-label="Results"
          items={items}
          renderEmptyState={() => <p className="muted">Nothing has that name.</p>}
          onAction={(id) => {
            close();
            items.find((item) => item.id === id)?.run();
          }}
        >
          {({ title, hint }) => (
            <ListBoxItem textValue={title}>
              <span className="clip">{title}</span>
              <small className="push">{hint}</small>
            </ListBoxItem>
          )}
        </ListBox>
      </Autocomplete>
    </Dialog>
  );
}
