/** `npm start [FILE]`: the desktop app where it can run, else the same window in the browser. */
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { messageOf } from "../shared/basics/errors.ts";
import { downloadElectron, installedElectron } from "./serve/desktop.ts";
import { openWorkbench } from "./serve/open.ts";

// npm runs scripts in the package's folder, and keeps the user's in INIT_CWD.
const files = process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? ".", file));

/** Runs the desktop app until it is closed. Returns the reason if it can't. */
async function runDesktopApp(): Promise<string | undefined> {
  const folder = dirname(createRequire(resolve("package.json")).resolve("electron/package.json"));
  const electron =
    installedElectron(folder) ??
    (await downloadElectron(folder, () => console.log("Downloading Electron, this once…")));
  if (!electron) return "Electron could not be downloaded";
  const { status, signal } = spawnSync(electron, [".", ...files], { stdio: "inherit" });
  const closedByUser = status === 0 || signal === "SIGINT" || signal === "SIGTERM";
  return closedByUser ? undefined : "Electron could not run";
}

try {
  const obstacle = await runDesktopApp();
  if (obstacle) {
    const { url } = await openWorkbench({ file: files[0], launch: true });
    console.log(`${obstacle}, so Assay is in your browser at ${url} (Ctrl+C stops it).`);
  }
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
