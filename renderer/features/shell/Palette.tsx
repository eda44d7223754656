import {
  Autocomplete,
  Dialog,
  Input,
  ListBox,
  ListBoxItem,
  TextField,
  useFilter,
} from "react-aria-components";
import { isOutstanding } from "../../../shared/scoring/score.ts";
import { go, goToRun, shownRun } from "../../state/place.ts";
import { useStored } from "../../state/queries.ts";
import { workspace } from "../../state/workspace.ts";
import { TABS } from "../run/tabs.ts";
import { type Command, keysOf } from "./keys.ts";
import { SCREENS } from "./screens.ts";

/** Finds any dataset, screen, command or finding by a part of its name. */
export function Palette({ commands, close }: { commands: Record<string, Command>; close(): void }) {
  const { contains } = useFilter({ sensitivity: "base" });
  const datasets = useStored(["datasets"], () => workspace.history.datasets()).value ?? [];
  const report = shownRun.get()?.report;
  const { search: _, ...others } = commands;
  const items = [
    ...(report ? TABS : []).map(({ id, title }) => ({
      id: `tab-${id}`,
      title,
      hint: "Tab",
      run: () => go({ tab: id }),
    })),
    ...SCREENS.map(({ id, title }) => ({
      id: `screen-${id}`,
      title,
      hint: "Screen",
      run: () => go({ screen: id }),
    })),
    ...Object.entries(others).map(([id, command]) => ({
      id,
      title: command.title,
      hint: keysOf(command),
      run: command.run,
    })),
    ...datasets.map((name) => ({
      id: `dataset-${encodeURIComponent(name)}`,
      title: name,
      hint: "Dataset",
      run: () => goToRun(name),
    })),
    ...(report?.findings.filter(isOutstanding) ?? []).map(({ id, headline }) => ({
      id: `finding-${id}`,
      title: headline,
      hint: "Finding",
      run: () => go({ tab: "findings", picked: [id] }),
    })),
  ];

  return (
    <Dialog className="palette" aria-label="Search">
      <Autocomplete filter={contains}>
        <TextField aria-label="Search" autoFocus>
          <Input role="combobox" aria-expanded placeholder="Search datasets, findings and commands" />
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
