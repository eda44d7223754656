import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BrowserWindow, nativeTheme } from "electron";
import icon from "../assets/icon.png?url";
import { APP_URL } from "./address.ts";
import { confirmDiscarding, offerToReload, offerToStop } from "./dialogs.ts";

const ISOLATED = { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false };

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    name: "workbench",
    windowStatePersistence: true,
    width: 1360,
    height: 860,
    minWidth: 900,
    minHeight: 560,
    icon: fileURLToPath(icon),
    // Avoids a white flash before a dark page paints.
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#16191c" : "#ffffff",
    webPreferences: { ...ISOLATED, preload: join(import.meta.dirname, "../preload/preload.cjs") },
  });
  recoverFromFailures(window);
  // The page refuses to close while it has drafts, and Electron would obey it without a word.
  window.webContents.on("will-prevent-unload", (event) => {
    if (confirmDiscarding(window)) event.preventDefault();
  });
  window.loadURL(APP_URL);
  return window;
}

function recoverFromFailures(window: BrowserWindow): void {
  const { webContents } = window;
  webContents.on("render-process-gone", async (_event, { reason }) => {
    if (reason === "clean-exit") return;
    if (await offerToReload(window, reason)) window.loadURL(APP_URL);
    else window.close();
  });
  webContents.on("unresponsive", async () => {
    if (await offerToStop(window)) webContents.forcefullyCrashRenderer();
  });
}

export function showLicences(): void {
  const window = new BrowserWindow({ title: "Licences", width: 760, height: 640, webPreferences: ISOLATED });
  window.removeMenu();
  window.loadURL(`${APP_URL}licences.txt`);
}
