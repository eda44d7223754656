import { useEffect } from "react";
import { count, quote } from "../../../shared/basics/wording.ts";
import { backUp, restore } from "../../../shared/history/backup.ts";
import type { MenuCommand } from "../../platform/host.ts";
import { platform } from "../../platform/index.ts";
import { ask, dialog } from "../../state/dialogs.ts";
import { saveFile } from "../../state/files.ts";
import { attempt, notice } from "../../state/notices.ts";
import { redo, undo } from "../../state/undo.ts";
import { workspace } from "../../state/workspace.ts";
import type { Action } from "../../ui/popovers.tsx";
import { ExportDialog } from "../export/ExportDialog.tsx";
import { openFiles, trySample } from "../intake/intake.tsx";
import { shownRun } from "../run/current.ts";
import { Palette } from "./Palette.tsx";
import { Shortcuts } from "./Shortcuts.tsx";

export interface Command extends Action {
  /** The key that is pressed with Ctrl, or with Cmd on a Mac. A capital needs Shift too. */
  key?: string;
}

/** What the native menu, the keyboard and the search can all ask for. */
export const COMMANDS: Record<MenuCommand | "sample", Command> = {
  open: { title: "Open a file…", key: "o", run: openFiles },
  export: { title: "Export…", key: "e", run: exportShownRun },
  search: {
    title: "Search",
    key: "k",
    run: () => ask((close) => <Palette commands={COMMANDS} close={close} />),
  },
  undo: { title: "Undo", key: "z", run: undo },
  redo: { title: "Redo", key: "Z", run: redo },
  backup: { title: "Back up the workspace…", run: () => attempt(backUpWorkspace) },
  restore: { title: "Restore from a backup…", run: () => attempt(restoreWorkspace) },
  sample: { title: "Try the sample", run: trySample },
  shortcuts: {
    title: "Keyboard shortcuts",
    key: "/",
    run: () => ask((close) => <Shortcuts commands={Object.values(COMMANDS)} close={close} />),
  },
};

function exportShownRun() {
  const run = shownRun.get();
  if (run) void ask((close) => <ExportDialog run={run} close={close} />);
  else notice.set({ text: "Open a dataset to export its report." });
}

async function backUpWorkspace() {
  const name = `assay-backup-${new Date().toISOString().slice(0, 10)}.assay`;
  let damaged = 0;
  await saveFile(new File([await backUp(workspace.history.store, () => damaged++)], name));
  if (damaged > 0)
    notice.set({ text: `The backup lacks ${count(damaged, "damaged record")} that could not be read.` });
}

async function restoreWorkspace() {
  for (const file of await platform.pickFiles(["assay", "jsonl"])) {
    notice.set({ text: `Restoring ${quote(file.name)}…` });
    const added = await restore(workspace.history.store, file).finally(() => notice.set(undefined));
    notice.set({
      text:
        added > 0
          ? "Restored what the workspace lacked. Nothing was replaced."
          : "The workspace already has all that is in this backup.",
    });
  }
}

function commandFor({ key, ctrlKey, metaKey, shiftKey, altKey, target }: KeyboardEvent): Command | undefined {
  const isTyping = target instanceof Element && target.matches(":read-write");
  if (altKey || dialog.get()) return undefined;
  if (!ctrlKey && !metaKey) return key === "?" && !isTyping ? COMMANDS.shortcuts : undefined;
  const pressed = shiftKey ? key.toUpperCase() : key.toLowerCase();
  const command = Object.values(COMMANDS).find((candidate) => candidate.key === pressed);
  const isForText = isTyping && (command === COMMANDS.undo || command === COMMANDS.redo);
  return isForText ? undefined : command;
}

export function useCommands(): void {
  useEffect(() => platform.onCommand((id) => COMMANDS[id].run()), []);
  useEffect(() => {
    function press(event: KeyboardEvent) {
      const command = commandFor(event);
      if (!command) return;
      // This also keeps the native menu from carrying it out a second time.
      event.preventDefault();
      event.stopPropagation();
      command.run();
    }
    addEventListener("keydown", press, true);
    return () => removeEventListener("keydown", press, true);
  }, []);
}
