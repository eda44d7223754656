import { Dexie, type Table } from "dexie";
import { messageOf, UserError } from "../../shared/basics/errors.ts";
import { parseJson } from "../../shared/basics/json.ts";
import {
  type Address,
  type Change,
  type Entry,
  FORMAT_VERSION,
  type HistoryStore,
  type RecordKind,
  writtenByNewerAssay,
} from "../../shared/history/store.ts";

/** Dexie gives IndexedDB ten times its own version, and uses the steps between for repairs. */
const FIRST_NEWER_VERSION = 10 * (FORMAT_VERSION + 1);

type Path = string[];

const pathOf = ({ dataset, shelf: kind, key }: Address): Path => [dataset, kind, key];

/** In IndexedDB's order of keys, a list comes after every text. */
const under = <Value>(table: Table<Value, Path>, path: Path) =>
  table.where(":id").between(path, [...path, []]);

/** History in IndexedDB. Each part is a record of its own, so that listing runs never loads their detail. */
export class DexieStore implements HistoryStore {
  readonly #database: Dexie;
  /** The names of each entry's parts. */
  readonly #entries: Table<string[], Path>;
  /** As JSON, so that this store keeps exactly what a folder or a backup would. */
  readonly #parts: Table<string, Path>;
  #opening?: Promise<unknown>;

  constructor(name = "assay") {
    this.#database = new Dexie(name, {
      autoOpen: false,
      cache: "disabled",
      chromeTransactionDurability: "strict",
    });
    this.#database.version(FORMAT_VERSION).stores({ entries: "", parts: "" });
    this.#entries = this.#database.table("entries");
    this.#parts = this.#database.table("parts");
    this.#database.on("close", () => {
      this.#opening = undefined;
    });
    // Another window is upgrading the database. The next call opens it again, and meets the guard.
    this.#database.on("versionchange", () => {
      this.#database.close();
      return false;
    });
  }

  datasets(): Promise<string[]> {
    return this.#transact("r", async () => {
      const paths = await this.#entries.toCollection().primaryKeys();
      return [...new Set(paths.map(([dataset]) => dataset))];
    });
  }

  keys(dataset: string, kind: RecordKind): Promise<string[]> {
    return this.#transact("r", async () =>
      (await under(this.#entries, [dataset, kind]).primaryKeys()).map(([, , key]) => key),
    );
  }

  read(dataset: string, kind: RecordKind, keys: readonly string[], wanted?: readonly string[]) {
    const paths = keys.map((key) => pathOf({ dataset, shelf: kind, key }));
    return this.#transact("r", async () => {
      const names = wanted ? paths.map(() => wanted) : await this.#entries.bulkGet(paths);
      const places = names.flatMap((partNames = [], entry) => partNames.map((name) => ({ entry, name })));
      const texts = await this.#parts.bulkGet(places.map(({ entry, name }) => [...paths[entry], name]));
      const entries = paths.map((): Entry["parts"] => ({}));
      for (const [at, { entry, name }] of places.entries()) {
        const part = parseJson(texts[at] ?? "");
        if (part !== undefined) entries[entry][name] = part;
      }
      return entries;
    });
  }

  write(changes: readonly Change[]): Promise<void> {
    return this.#transact("rw", async () => {
      for (const change of changes) {
        const path = pathOf(change);
        await this.#removeUnder(path);
        if (!change.parts) continue;
        const parts = Object.entries(change.parts).filter(([, part]) => part !== undefined);
        await this.#entries.put(
          parts.map(([name]) => name),
          path,
        );
        await Promise.all(
          parts.map(([name, part]) => this.#parts.put(JSON.stringify(part), [...path, name])),
        );
      }
    });
  }

  removeDataset(dataset: string): Promise<void> {
    return this.#transact("rw", () => this.#removeUnder([dataset]));
  }

  async #removeUnder(path: Path): Promise<void> {
    await under(this.#entries, path).delete();
    await under(this.#parts, path).delete();
  }

  async #transact<Result>(mode: "r" | "rw", work: () => Promise<Result>): Promise<Result> {
    try {
      this.#opening ??= this.#open();
      await this.#opening;
      return await this.#database.transaction(mode, [this.#entries, this.#parts], work);
    } catch (error) {
      throw error instanceof UserError ? error : explained(error);
    }
  }

  /** Left to itself, Dexie opens a newer database and adds the tables that it misses. */
  async #open(): Promise<void> {
    const present = (await indexedDB.databases()).find(({ name }) => name === this.#database.name);
    if ((present?.version ?? 0) >= FIRST_NEWER_VERSION) throw writtenByNewerAssay("This workspace");
    await this.#database.open();
  }
}

/** The store is full or out of reach, so the same write may work later. */
export class StoreFailure extends UserError {}

function explained(error: unknown): StoreFailure {
  const { name, inner } = Object(error);
  const isFull = [name, inner?.name].includes("QuotaExceededError") || /QuotaExceeded/.test(messageOf(error));
  return new StoreFailure(
    isFull
      ? "There is no room left to keep history. Free some disk space, or delete old runs."
      : `The history is out of reach (${messageOf(error)}). Close Assay and open it again.`,
  );
}

/** Hears of every write, from any window. A listener that returned false would stop Dexie telling the others. */
export const onStoreChange = (listener: () => void): void =>
  Dexie.on("storagemutated", () => void listener());
