import { readdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as z from "zod";
import { UserError } from "../shared/basics/errors.ts";
import { hashOf } from "../shared/basics/hash.ts";
import { parseJson } from "../shared/basics/json.ts";
import {
  type Address,
  type Change,
  Entry,
  FORMAT_VERSION,
  type HistoryStore,
  RECORD_KINDS,
  type RecordKind,
  writtenByNewerAssay,
} from "../shared/history/store.ts";
import { attempt, codeOf } from "./files.ts";
import { writeWhole } from "./write.ts";

const MARKER = "assay-history.json";
const Marker = z.object({ version: z.int() });
const DATASET_FOLDER = /^[a-z0-9-]*_[a-z0-9]{10}$/;
/** A younger draft may belong to a command that is still running. */
const LONGEST_WRITE_MS = 60_000;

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

  async keys(dataset: string, kind: RecordKind): Promise<string[]> {
    return this.#keysIn(join(this.#folderOf(dataset), kind));
  }

  async read(
    dataset: string,
    kind: RecordKind,
    keys: readonly string[],
    wanted?: readonly string[],
  ): Promise<Entry["parts"][]> {
    await this.#checkVersion();
    const found: Entry["parts"][] = [];
    for (const key of keys) {
      const parts = Object.entries((await entryAt(this.#pathOf({ dataset, shelf: kind, key })))?.parts ?? {});
      found.push(Object.fromEntries(parts.filter(([part]) => wanted?.includes(part) ?? true)));
    }
    return found;
  }

  write(changes: readonly Change[]): Promise<void> {
    const entries = changes.filter(({ parts }) => parts);
    const removed = changes.filter(({ parts }) => !parts).map((address) => this.#pathOf(address));
    return this.#change(async (isMarked) => {
      if (!isMarked && entries.length > 0)
        await writeWhole(join(this.folder, MARKER), `${JSON.stringify({ version: FORMAT_VERSION })}\n`);
      for (const entry of entries) await writeWhole(this.#pathOf(entry), `${JSON.stringify(entry)}\n`);
      for (const path of removed) await rm(path, { force: true });
      for (const folder of new Set(removed.map((path) => dirname(path))))
        await this.#removeAbandonedDrafts(folder);
    });
  }

  removeDataset(dataset: string): Promise<void> {
    return this.#change(() => rm(this.#folderOf(dataset), { recursive: true, force: true }));
  }

  /** What a killed command was writing may hold values of the very run that is being deleted. */
  async #removeAbandonedDrafts(folder: string): Promise<void> {
    for (const name of (await this.#list(folder)).filter((entry) => entry.endsWith(".tmp"))) {
      const draft = await stat(join(folder, name)).catch(unlessMissing(undefined));
      if (draft && Date.now() - draft.mtimeMs > LONGEST_WRITE_MS)
        await rm(join(folder, name), { force: true });
    }
  }

  /** Readable for people, and by its hash safe for any name on any file system. */
  #folderOf(dataset: string): string {
    const readable = dataset.toLowerCase().replace(/[^a-z0-9]+/g, "-");
    return join(this.folder, `${readable.slice(0, 40)}_${hashOf([dataset])}`);
  }

  #pathOf({ dataset, shelf: kind, key }: Address): string {
    return join(this.#folderOf(dataset), kind, `${key}.json`);
  }

  async #datasetIn(folder: string): Promise<string | undefined> {
    for (const kind of RECORD_KINDS) {
      for (const key of await this.#keysIn(join(folder, kind))) {
        const entry = await entryAt(join(folder, kind, `${key}.json`));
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
        throw new UserError(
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
