import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The files on a command line. Run from source, its first plain argument is the app's own folder. */
export function filesInArguments(argv: string[], folder: string, packaged: boolean): string[] {
  return (
    argv
      .slice(1)
      .filter((argument) => !argument.startsWith("-"))
      .slice(packaged ? 0 : 1)
      // Linux desktops may pass URLs.
      .map((argument) =>
        argument.startsWith("file://") ? fileURLToPath(argument) : resolve(folder, argument),
      )
  );
}
