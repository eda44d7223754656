/** Every message between the preload and the shell. */
export const CHANNELS = {
  files: "files",
  listeningForFiles: "listening-for-files",
  command: "command",
  opened: "opened",
  save: "save",
} as const;
