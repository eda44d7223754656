import { canonicalJson } from "../basics/json.ts";
import { bytesIn } from "../basics/memory.ts";
import type { Progress } from "../basics/progress.ts";
import type { Engine } from "../engine/engine.ts";
import { type Profile, type ProfileSettings, profileTable, typeTable } from "../profile/profile.ts";
import { runQuery } from "../query/query.ts";
import { tableOfResult } from "../query/result.ts";
import { queryTableOf, withDistinctNames } from "../query/tables.ts";
import { readFirstRows } from "../read/first-rows.ts";
import type { InputFile } from "../read/input.ts";
import { readTable } from "../read/read.ts";
import type { ReadOptions, Table } from "../read/table.ts";
import { fingerprintOf } from "../table/fingerprint.ts";
import { findColumn } from "../table/lookup.ts";
import type { Threads } from "./column-worker.ts";
import { startPool } from "./column-worker.ts";

/** A smaller file is done before other threads would be of use, even if it is packed. */
const MIN_BYTES_FOR_THREADS = 2 ** 22;
/** An open table takes about this much memory for each byte of its file. */
const BYTES_PER_FILE_BYTE = 2.5;

/** A checked file, a reference or a query's result, profiled and ready for any use. */
export interface OpenTable {
  name: string;
  table: Profile;
  /** The same for the same cells, however the file was saved. */
  fingerprint: string;
  loadSeconds: number;
}

/** What a host provides for reading files. */
export interface ReadServices extends Pick<ReadOptions, "parquetDecoder" | "sqlite" | "spill"> {
  threads?: Threads;
}

export interface OpenOptions extends ProfileSettings {
  progress: Progress;
  /** Whether a column that `columns` names may be missing from the file. */
  isOptional?(column: string): boolean;
  /** Hears of the rows as soon as they are read, before they are profiled, and of a large file's first rows before that. */
  onRead?(table: Table, isWhole: boolean): void;
}

/**
 * The open tables, and the DuckDB that their columns are loaded into on first use. A file is read once for as long as
 * there is room: past the budget, the least recently used tables lose their caches, and are then closed.
 */
export class TableStore {
  /** The least recently used first. */
  #open: { file: InputFile; settings: string; sheet?: string; opened: OpenTable }[] = [];

  constructor(
    readonly engine: Engine,
    readonly services: ReadServices,
    /** In bytes. A table that is in use stays alive beyond it. */
    private readonly budget = Infinity,
  ) {}

  /** The same file object with the same settings gives the same table. */
  async open(file: InputFile, options: OpenOptions): Promise<OpenTable> {
    const types = Object.entries(options.columns ?? {}).flatMap(([name, { type, role }]) =>
      type || role ? [name, type ?? null, role ?? null] : [],
    );
    const { sheet, ...read } = options.read ?? {};
    const settings = canonicalJson([read, types]);
    const known = this.#open.find(
      (entry) =>
        entry.file === file &&
        entry.settings === settings &&
        // Naming the sheet that was chosen unasked changes nothing.
        (entry.sheet === sheet || (sheet !== undefined && entry.opened.table.read.sheet === sheet)),
    );
    if (!known) this.#makeRoom(BYTES_PER_FILE_BYTE * (file.size ?? 0));
    const entry = known ?? { file, settings, sheet, opened: await this.#read(file, options) };
    this.#open = [...this.#open.filter((other) => other !== entry), entry];
    return entry.opened;
  }

  /** Runs the user's SELECT over open tables, by name. Its result is a table like any other. */
  async query(
    source: string,
    tables: ReadonlyMap<string, OpenTable>,
    now: number,
    progress: Progress,
  ): Promise<Profile> {
    const given = withDistinctNames([...tables].map(([name, { table }]) => queryTableOf(name, table)));
    await progress({ label: "Running the query" });
    const result = await runQuery(source, given, { engine: this.engine, now }, (found) =>
      tableOfResult(found, progress),
    );
    return profileTable(await typeTable(result, {}, { progress }));
  }

  async #read(file: InputFile, options: OpenOptions): Promise<OpenTable> {
    const { read = {}, columns = {}, progress, isOptional, onRead } = options;
    const { threads } = this.services;
    const workers = threads && (file.size ?? 0) >= MIN_BYTES_FOR_THREADS ? startPool(threads) : [];
    const services = { ...this.services, progress, workers };
    try {
      const first = onRead && (await readFirstRows(file, { ...this.services, settings: read }));
      if (first) onRead(first, false);
      const started = performance.now();
      const source = await readTable(file, { ...services, settings: read });
      const loadSeconds = (performance.now() - started) / 1000;
      onRead?.(source, true);

      const named = Object.entries(columns).filter(
        ([name]) => findColumn(source.columns, name) || !isOptional?.(name),
      );
      const table = profileTable(
        await typeTable(source, { read, columns: Object.fromEntries(named) }, services),
        columns,
      );
      let fingerprint: string | undefined;
      return {
        name: file.name,
        table,
        loadSeconds,
        // A comparison or a query has no use for it.
        get fingerprint() {
          fingerprint ??= fingerprintOf(table.columns);
          return fingerprint;
        },
      };
    } finally {
      for (const worker of workers) worker.terminate();
    }
  }

  #makeRoom(needed: number): void {
    const isOverBudget = () =>
      this.budget < Infinity && needed + bytesIn(this.#open.map(({ opened }) => opened.table)) > this.budget;
    for (const { opened } of this.#open) if (isOverBudget()) opened.table.cache.clear();
    while (this.#open.length > 0 && isOverBudget()) this.#open.shift();
  }
}
