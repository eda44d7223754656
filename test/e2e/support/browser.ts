import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function candidates(): string[] {
  const { env } = process;
  const under = (folders: (string | undefined)[], names: string[]) =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));
  switch (process.platform) {
    case "darwin":
      return under(
        ["/Applications", `${env.HOME}/Applications`],
        ["Google Chrome", "Chromium", "Microsoft Edge"].map((app) => `${app}.app/Contents/MacOS/${app}`),
      );
    case "win32":
      return under(
        [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA],
        [
          "Google/Chrome/Application/chrome.exe",
          "Chromium/Application/chrome.exe",
          "Microsoft/Edge/Application/msedge.exe",
        ],
      );
    default:
      return under(env.PATH?.split(delimiter) ?? [], [
        "google-chrome",
        "chromium",
        "chromium-browser",
        "microsoft-edge",
      ]);
  }
}

function installChromium(): string {
  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  execFileSync(process.execPath, [playwright, "install", "--no-shell", "chromium"], { stdio: "inherit" });
  return chromium.executablePath();
}

/** The browser in `ASSAY_BROWSER`, else an installed Chrome, Chromium or Edge, else Playwright's own. */
export function findBrowser(): string {
  return (
    process.env.ASSAY_BROWSER ??
    [...candidates(), chromium.executablePath()].find((path) => existsSync(path)) ??
    installChromium()
  );
}
