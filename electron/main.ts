import { app, type BrowserWindow } from "electron";
import { Inbox } from "./inbox.ts";
import { filesInArguments } from "./launch.ts";
import { hardenApp } from "./security.ts";
import { startWorkbench } from "./workbench.ts";

function run(files: string[]): void {
  const inbox = new Inbox();
  let window: BrowserWindow | undefined;

  function receive(paths: string[]): void {
    inbox.add(paths);
    if (window?.isMinimized()) window.restore();
    window?.focus();
  }

  hardenApp();
  receive(files);
  app.on("second-instance", (_event, _argv, _folder, data) => receive((data as { files: string[] }).files));
  app.on("open-file", (event, path) => {
    event.preventDefault();
    receive([path]);
  });
  // Not awaited: Electron is ready only once this module has finished.
  app.whenReady().then(() => {
    window = startWorkbench(inbox);
    window.on("closed", () => {
      window = undefined;
      inbox.disconnect();
      app.quit();
    });
  });
}

// IndexedDB has one writer, so a second launch hands its files to the first and leaves.
const files = filesInArguments(process.argv, process.cwd(), app.isPackaged);
if (app.requestSingleInstanceLock({ files })) run(files);
else app.quit();
