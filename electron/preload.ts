import { contextBridge, type IpcRendererEvent, ipcRenderer, webUtils } from "electron";
import type { Shell, Unsubscribe } from "../renderer/platform/host.ts";
import { CHANNELS } from "./channels.ts";

/** Passes on the message alone: its event would give the page all of `ipcRenderer`. */
function subscribe<Message>(channel: string, listener: (message: Message) => void): Unsubscribe {
  const forward = (_event: IpcRendererEvent, message: Message) => listener(message);
  ipcRenderer.on(channel, forward);
  return () => void ipcRenderer.off(channel, forward);
}

const shell: Shell = {
  onFiles(listener) {
    const unsubscribe = subscribe(CHANNELS.files, listener);
    ipcRenderer.invoke(CHANNELS.listeningForFiles);
    return unsubscribe;
  },
  onCommand: (listener) => subscribe(CHANNELS.command, listener),
  // The page never sees or names a path. It can only show a File that the user gave it.
  noteOpened: (file) => void ipcRenderer.invoke(CHANNELS.opened, webUtils.getPathForFile(file)),
  save: (bytes, suggestedName) => ipcRenderer.invoke(CHANNELS.save, bytes, suggestedName),
};

contextBridge.exposeInMainWorld("assayShell", shell);
