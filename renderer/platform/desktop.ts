import { fetchFile, pickFiles } from "./files.ts";
import type { Shell } from "./host.ts";
import type { Platform } from "./platform.ts";

export function desktopPlatform(shell: Shell): Platform {
  return {
    async pickFiles(extensions) {
      const files = await pickFiles(extensions);
      // Other kinds of file, such as backups, can't be reopened as data.
      if (!extensions) for (const file of files) shell.noteOpened(file);
      return files;
    },
    save: async (content, suggestedName) => shell.save(await content.arrayBuffer(), suggestedName),
    onFiles: (listener) => shell.onFiles((addresses) => listener(Promise.all(addresses.map(fetchFile)))),
    onCommand: (listener) =>
      shell.onCommand((command) => {
        const isForText =
          (command === "undo" || command === "redo") && document.activeElement?.matches(":read-write");
        if (isForText) document.execCommand(command);
        else listener(command);
      }),
    noteDropped: shell.noteOpened,
  };
}
