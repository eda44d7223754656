import { browserPlatform } from "./browser.ts";
import { desktopPlatform } from "./desktop.ts";
import type { Shell } from "./host.ts";

declare global {
  interface Window {
    assayShell?: Shell;
  }
}

export const platform = window.assayShell ? desktopPlatform(window.assayShell) : browserPlatform;
