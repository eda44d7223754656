import { readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { hashOf } from "../shared/basics/hash.ts";
import { parseJson } from "../shared/basics/json.ts";
import { Problem } from "../shared/basics/problem.ts";
import {
  type Address,
  Entry,
  FORMAT_VERSION,
  type HistoryStore,
  SHELVES,
  type Shelf,
  writtenByNewerAssay,
} from "../shared/history/store.ts";
import { attempt, codeOf, writeWhole } from "./files.ts";

const MARKER = "assay-history.json";
const Marker = z.object({ version: z.int() });
const DATASET_FOLDER = /^[a-z0-9-]*_[a-z0-9]{10}$/;

/**
 * History as a folder of JSON files, one for each entry. Every file is written under another name and then renamed,
 * and no two runs or decisions share a name, so commands need no lock and a killed one leaves nothing half written.
 */
export class FolderStore implements HistoryStore {
  #isMarked: Promise<boolean> | undefined;

  constructor(readonly folder: string) {}

  async datasets(): Promise<string[]> {
    const names: string[] = [];
    for (const folder of (await this.#list(this.folder)).filter((name) => DATASET_FOLDER.test(name))) {
      const name = await this.#datasetIn(join(this.folder, folder));
      if (name !== undefined) names.push(name);
    }
    return names;
  }

  async keys(dataset: string, shelf: Shelf): Promise<string[]> {
    return this.#keysIn(join(this.#folderOf(dataset), shelf));
  }

  async read(
    dataset: string,
    shelf: Shelf,
    keys: readonly string[],
    wanted?: readonly string[],
  ): Promise<Entry["parts"][]> {
    await this.#checkVersion();
    const found: Entry["parts"][] = [];
    for (const key of keys) {
      const parts = Object.entries((await entryAt(this.#pathOf({ dataset, shelf, key })))?.parts ?? {});
      found.push(Object.fromEntries(parts.filter(([part]) => wanted?.includes(part) ?? true)));
    }
    return found;
  }

  put(entries: readonly Entry[]): Promise<void> {
    return this.#change(async (isMarked) => {
      if (!isMarked)
        await writeWhole(join(this.folder, MARKER), `${JSON.stringify({ version: FORMAT_VERSION })}\n`);
      for (const entry of entries) await writeWhole(this.#pathOf(entry), `${JSON.stringify(entry)}\n`);
    });
  }

  remove(addresses: readonly Address[]): Promise<void> {
    return this.#change(async () => {
      for (const address of addresses) await rm(this.#pathOf(address), { force: true });
    });
  }

  removeDataset(dataset: string): Promise<void> {
    return this.#change(async () => {
      // Renamed first, so that a killed command cannot leave some of its runs behind as a dataset.
      const [folder, leaving] = [this.#folderOf(dataset), `${this.#folderOf(dataset)}.removed`];
      await rm(leaving, { recursive: true, force: true });
      await rename(folder, leaving).catch(unlessMissing(undefined));
      await rm(leaving, { recursive: true, force: true });
    });
  }

  /** Readable for people, and by its hash safe for any name on any file system. */
  #folderOf(dataset: string): string {
    return join(
      this.folder,
      `${dataset
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .slice(0, 40)}_${hashOf([dataset])}`,
    );
  }

  #pathOf({ dataset, shelf, key }: Address): string {
    return join(this.#folderOf(dataset), shelf, `${key}.json`);
  }

  async #datasetIn(folder: string): Promise<string | undefined> {
    for (const shelf of SHELVES) {
      for (const key of await this.#keysIn(join(folder, shelf))) {
        const entry = await entryAt(join(folder, shelf, `${key}.json`));
        if (entry) return entry.dataset;
      }
    }
    return undefined;
  }

  async #keysIn(folder: string): Promise<string[]> {
    return (await this.#list(folder)).flatMap((name) => /^([a-z0-9-]+)\.json$/.exec(name)?.[1] ?? []).sort();
  }

  async #list(folder: string): Promise<string[]> {
    await this.#checkVersion();
    return attempt(`read the history in ${this.folder}`, () => readdir(folder).catch(unlessMissing([])));
  }

  async #change(work: (isMarked: boolean) => Promise<void>): Promise<void> {
    const isMarked = await this.#checkVersion();
    await attempt(`write to the history in ${this.folder}`, () => work(isMarked));
  }

  #checkVersion(): Promise<boolean> {
    this.#isMarked ??= attempt(`read the history in ${this.folder}`, async () => {
      const path = join(this.folder, MARKER);
      const text = await readFile(path, "utf8").catch(unlessMissing(undefined));
      if (text === undefined) return false;
      const marker = Marker.safeParse(parseJson(text));
      if (!marker.success)
        throw new Problem(
          `${path} is damaged. If this version of Assay wrote that history, delete this one file.`,
        );
      if (marker.data.version > FORMAT_VERSION) throw writtenByNewerAssay(`The history in ${this.folder}`);
      return true;
    });
    return this.#isMarked;
  }
}

const unlessMissing =
  <Fallback>(fallback: Fallback) =>
  (error: unknown): Fallback => {
    if (codeOf(error) === "ENOENT") return fallback;
    throw error;
  };

const entryAt = async (path: string) =>
  Entry.safeParse(parseJson(await readFile(path, "utf8").catch(() => ""))).data;
