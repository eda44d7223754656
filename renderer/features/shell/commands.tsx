import { useEffect } from "react";
import type { MenuCommand } from "../../platform/host.ts";
import { platform } from "../../platform/index.ts";
import { ask, dialog } from "../../state/dialogs.ts";
import { attempt, notice } from "../../state/notices.ts";
import { place, shownDelivery, shownRun } from "../../state/place.ts";
import { redo, titleOfNext, undo } from "../../state/undo.ts";
import { exportDelivery } from "../delivery/actions.tsx";
import { exportRun } from "../export/ExportDialog.tsx";
import { takeBackDecision } from "../fixes/merge-draft.ts";
import { openFiles, trySample } from "../intake/intake.tsx";
import { backUpWorkspace, restoreWorkspace } from "./backup.ts";
import type { Command } from "./keys.ts";
import { Palette } from "./Palette.tsx";
import { Shortcuts } from "./Shortcuts.tsx";

/** What the native menu, the keyboard and the search can all ask for. */
export const COMMANDS: Record<MenuCommand | "sample", Command> = {
  open: { title: "Open a file…", synonyms: ["check", "import", "load"], key: "o", run: openFiles },
  export: { title: "Export…", synonyms: ["report", "Excel", "HTML"], key: "e", run: exportShownRun },
  search: {
    title: "Search",
    key: "k",
    run: search,
  },
  undo: { title: "Undo", key: "z", run: undoLast },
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

function search() {
  const { search: _, undo, redo, ...others } = COMMANDS;
  const commands = [
    ...Object.values(others),
    { ...undo, title: titleOfNext("undo") },
    { ...redo, title: titleOfNext("redo") },
  ];
  void ask((close) => <Palette commands={commands} close={close} />);
}

/** During a review of duplicates, the last thing done was a decision, and not the change that is stored last. */
function undoLast() {
  const { screen, tab, dataset = "" } = place.get();
  if (screen !== "dataset" || tab !== "fixes" || !takeBackDecision(dataset)) void undo();
}

function exportShownRun() {
  const [run, delivery] = [shownRun.get(), shownDelivery.get()];
  if (delivery) exportDelivery(delivery);
  else if (run) void exportRun(run);
  else notice.set({ text: "Open a dataset to export its report." });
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
  useEffect(() => platform.onCommand((id) => !dialog.get() && COMMANDS[id].run()), []);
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
