import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import parquetUrl from "parquet-wasm/esm/parquet_wasm_bg.wasm?url";
import sqliteUrl from "sql.js/dist/sql-wasm.wasm?url";
import type { HostServices } from "../shared/check/services.ts";
import type { Engine } from "../shared/engine/engine.ts";
import type { Watchdog } from "../shared/expression/scripts.ts";
import { TableStore } from "../shared/store/table-store.ts";
import { threads } from "./column-worker/start.ts";
import { machineMemory } from "./memory.ts";
import { filesBeside } from "./plan-file.ts";
import { withProgress } from "./progress.ts";
import { diskSpillStore } from "./spill-store.ts";

export interface ServiceOptions {
  /** In bytes. */
  memory?: number;
  plan?: string;
  timings?: boolean;
}

export const decoders = {
  parquetDecoder: () => readFile(new URL(parquetUrl)),
  sqlite: async () => (await import("sql.js")).default({ locateFile: () => fileURLToPath(sqliteUrl) }),
};

/** Provides the core with what it needs of this host. */
export function withServices<Result>(
  engine: Engine,
  options: ServiceOptions,
  work: (services: HostServices) => Promise<Result>,
): Promise<Result> {
  const spill = diskSpillStore(options.memory ?? machineMemory());
  const fileNamed = filesBeside(options.plan);
  const tables = new TableStore(engine, { ...decoders, threads, spill });
  return withProgress((progress) => work({ tables, progress, fileNamed, watchdog, spill }), options);
}

/** Node can stop code from outside, however long one of its steps takes. */
const watchdog: Watchdog = (work, timeout) => runInNewContext("work()", { work }, { timeout });
