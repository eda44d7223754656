import { rmSync } from "node:fs";
import { caller } from "./guest.ts";

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const paths = new Set<string>();

function remove(path: string): void {
  paths.delete(path);
  if (paths.size === 0) listen("off");
  rmSync(path, { recursive: true, force: true });
}

function removeAll(): void {
  for (const path of paths) remove(path);
}

function onSignal(signal: NodeJS.Signals): void {
  removeAll();
  process.kill(process.pid, signal);
}

function listen(state: "on" | "off"): void {
  if (!caller()) for (const signal of ENDING_SIGNALS) process[state](signal, onSignal);
  process[state]("exit", removeAll);
}

/** Sees to it that a temporary file or folder goes when the process does, by Ctrl+C too. The result removes it at once. */
export function removeAtExit(path: string): () => void {
  if (paths.size === 0) listen("on");
  paths.add(path);
  return () => remove(path);
}
