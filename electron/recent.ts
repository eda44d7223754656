import { readFileSync, writeFileSync } from "node:fs";

const MAX_RECENT = 10;

/** The files opened last, newest first. The list is a convenience, so trouble with its store is ignored. */
export class RecentFiles {
  readonly #store: string;
  #paths: string[];

  constructor(store: string) {
    this.#store = store;
    this.#paths = read(store);
  }

  get paths(): readonly string[] {
    return this.#paths;
  }

  add(path: string): void {
    this.#keep([...new Set([path, ...this.#paths])].slice(0, MAX_RECENT));
  }

  clear(): void {
    this.#keep([]);
  }

  #keep(paths: string[]): void {
    this.#paths = paths;
    try {
      writeFileSync(this.#store, JSON.stringify(paths));
    } catch {
      // The list still lasts until the app closes.
    }
  }
}

function read(store: string): string[] {
  try {
    const stored: unknown = JSON.parse(readFileSync(store, "utf8"));
    return Array.isArray(stored) ? stored.filter((path) => typeof path === "string") : [];
  } catch {
    return [];
  }
}
