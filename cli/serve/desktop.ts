import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const RELEASES = "https://github.com/electron/electron/releases";
const REACH_TIMEOUT_MS = 3_000;
const DOWNLOAD_TIMEOUT_MS = 180_000;

/** Electron's binary, if it has been downloaded. Importing the package to ask would start a download. */
export function installedElectron(packageFolder: string): string | undefined {
  const pointer = join(packageFolder, "path.txt");
  if (!existsSync(pointer)) return undefined;
  const binary = join(packageFolder, "dist", readFileSync(pointer, "utf8"));
  return existsSync(binary) ? binary : undefined;
}

/** Runs Electron's own installer. It would wait long on a closed network, so a quick request goes first. */
export async function downloadElectron(
  packageFolder: string,
  onStart: () => void,
): Promise<string | undefined> {
  try {
    const signal = AbortSignal.timeout(REACH_TIMEOUT_MS);
    await fetch(process.env.ELECTRON_MIRROR ?? RELEASES, { method: "HEAD", signal });
    onStart();
    const installer = join(packageFolder, "install.js");
    await promisify(execFile)(process.execPath, [installer], { timeout: DOWNLOAD_TIMEOUT_MS });
    return installedElectron(packageFolder);
  } catch {
    return undefined;
  }
}
