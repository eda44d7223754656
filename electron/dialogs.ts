import { basename, extname } from "node:path";
import { app, type BrowserWindow, dialog, type MessageBoxOptions } from "electron";
import { saveFile } from "./save.ts";

/** True if the user chose `yes`. Escape chooses `no`. */
async function ask(window: BrowserWindow, yes: string, no: string, box: MessageBoxOptions): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    buttons: [yes, no],
    cancelId: 1,
    noLink: true,
    ...box,
  });
  return response === 0;
}

export function offerToReload(window: BrowserWindow, reason: string): Promise<boolean> {
  return ask(window, "Reload", "Quit", {
    type: "error",
    message: reason === "oom" ? "Assay ran out of memory." : "Assay's window has stopped.",
    detail: "Your files and finished runs are safe. A check that was running will have to be run again.",
  });
}

export function offerToStop(window: BrowserWindow): Promise<boolean> {
  return ask(window, "Stop", "Wait", { type: "warning", message: "Assay is not responding.", defaultId: 1 });
}

/** It blocks, since Electron wants its answer before the event ends. */
export function confirmDiscarding(window: BrowserWindow): boolean {
  const response = dialog.showMessageBoxSync(window, {
    type: "warning",
    message: "Some of your work has not been saved.",
    detail: "A rule, script, note, setting or run that is still open will be lost.",
    buttons: ["Discard", "Keep Working"],
    defaultId: 1,
    cancelId: 1,
    noLink: true,
  });
  return response === 0;
}

/** True if the user asked to see the licences. */
export function showAbout(window: BrowserWindow): Promise<boolean> {
  return ask(window, "Licences", "Close", {
    title: "About Assay",
    message: `Assay ${app.getVersion()}`,
    detail:
      "A data quality workbench, under the MIT licence.\n" +
      `Electron ${process.versions.electron}, Chromium ${process.versions.chrome}`,
    defaultId: 1,
  });
}

/** Asks where to save, and asks again after a failure. False if the user gave up. */
export async function saveAs(
  window: BrowserWindow,
  bytes: Uint8Array,
  suggestedName: string,
  opened: Iterable<string>,
): Promise<boolean> {
  const extension = extname(suggestedName).slice(1);
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: basename(suggestedName),
    filters: extension ? [{ name: extension.toUpperCase(), extensions: [extension] }] : [],
    properties: ["createDirectory", "showOverwriteConfirmation"],
  });
  if (canceled) return false;
  try {
    await saveFile(filePath, bytes, opened);
    return true;
  } catch (error) {
    const again = await ask(window, "Save As…", "Cancel", {
      type: "error",
      message: `${basename(filePath)} was not saved.`,
      detail: (error as Error).message,
    });
    return again && saveAs(window, bytes, suggestedName, opened);
  }
}
