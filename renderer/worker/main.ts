import { expose } from "comlink";
import parquetUrl from "parquet-wasm/esm/parquet_wasm_bg.wasm?url";
import sqliteUrl from "sql.js/dist/sql-wasm-browser.wasm?url";
import { sampleFile } from "../../assets/sample.ts";
import { Engine } from "../../shared/engine/engine.ts";
import { TableStore } from "../../shared/store/table-store.ts";
import { Checker } from "../../shared/workbench/checker.ts";
import { Workspace } from "../../shared/workspace/workspace.ts";
import { DexieStore } from "../store/dexie-store.ts";
import { workerDriver } from "./driver.ts";
import { threads } from "./threads.ts";

/** Tables that are not on screen are closed beyond this, well below where a browser ends the page. */
const OPEN_TABLE_BYTES = 1e9;

const parquetDecoder = async () => (await fetch(parquetUrl)).arrayBuffer();
const sqlite = async () => (await import("sql.js")).default({ locateFile: () => sqliteUrl });
// DuckDB starts with the window, while the user is still choosing a file.
const tables = new TableStore(
  new Engine(workerDriver).warmUp(),
  { parquetDecoder, sqlite, threads },
  OPEN_TABLE_BYTES,
);

expose(new Checker(tables, new Workspace(new DexieStore()), sampleFile));
