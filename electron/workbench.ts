import { isAbsolute, join } from "node:path";
import { app, type BrowserWindow, Menu, session } from "electron";
import { Site } from "../cli/serve/site.ts";
import { CHANNELS } from "./channels.ts";
import { saveAs, showAbout } from "./dialogs.ts";
import type { Inbox } from "./inbox.ts";
import { type MenuActions, menuTemplate } from "./menu.ts";
import { RecentFiles } from "./recent.ts";
import { filesIn } from "./save.ts";
import { answer, confineSession } from "./security.ts";
import { createWindow, showLicences } from "./window.ts";

/** Opens the window, and connects its page to the menu, the inbox and the dialogs. */
export function startWorkbench(inbox: Inbox): BrowserWindow {
  const site = new Site(join(import.meta.dirname, "../renderer"));
  confineSession(session.defaultSession, site);

  const window = createWindow();
  const page = window.webContents;
  const recent = new RecentFiles(join(app.getPath("userData"), "recent-files.json"));
  const opened = new Set(recent.paths);

  const actions: MenuActions = {
    async command(command) {
      // A menu click is no gesture to the page, which needs one to show a file picker.
      await page.executeJavaScript("undefined", true);
      page.send(CHANNELS.command, command);
    },
    openRecent: (path) => inbox.add([path]),
    clearRecent() {
      recent.clear();
      app.clearRecentDocuments();
      showMenu();
    },
    async about() {
      if (await showAbout(window)) showLicences();
    },
  };

  function showMenu(): void {
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(process.platform, recent.paths, actions)));
  }

  function noteOpened(path: string): void {
    // The page cannot tell where the files of a dropped folder lie, so it tells of the folder.
    const inFolder = filesIn(path);
    for (const file of inFolder ?? [path]) opened.add(file);
    if (inFolder) return;
    recent.add(path);
    if (process.platform !== "linux") app.addRecentDocument(path);
    showMenu();
  }

  function handOver(paths: string[]): void {
    for (const path of paths) noteOpened(path);
    const addresses = paths.map((path) => site.offer(path));
    page.send(CHANNELS.files, addresses);
  }

  answer(CHANNELS.listeningForFiles, () => inbox.connect(handOver));
  answer(CHANNELS.opened, (path) => {
    if (typeof path === "string" && isAbsolute(path)) noteOpened(path);
  });
  answer(CHANNELS.save, (bytes, name) => {
    if (!(bytes instanceof ArrayBuffer) || typeof name !== "string") throw new Error("Nothing to save");
    return saveAs(window, new Uint8Array(bytes), name, opened);
  });
  page.on("did-navigate", () => inbox.disconnect());
  page.on("render-process-gone", () => inbox.disconnect());

  showMenu();
  return window;
}
