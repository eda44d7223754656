import { createDuckDB, DEFAULT_RUNTIME, VoidLogger } from "@duckdb/duckdb-wasm/blocking";
import duckdbUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import { expose } from "comlink";
import parquetUrl from "parquet-wasm/esm/parquet_wasm_bg.wasm?url";
import { Engine } from "../../shared/engine/engine.ts";
import { wasmDriver } from "../../shared/engine/wasm.ts";
import { DexieStore } from "../store/dexie-store.ts";
import { Checker } from "./checker.ts";

// DuckDB starts with the window, while the user is still choosing a file. Its default runtime has no files.
const bundle = { mainModule: duckdbUrl, mainWorker: "" };
const engine = new Engine(() =>
  createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), DEFAULT_RUNTIME).then(wasmDriver),
);
const parquetDecoder = async () => (await fetch(parquetUrl)).arrayBuffer();

expose(new Checker({ engine, parquetDecoder }, new DexieStore()));
