import { createDuckDB, DEFAULT_RUNTIME, VoidLogger } from "@duckdb/duckdb-wasm/blocking";
import duckdbUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import { expose, proxy } from "comlink";
import { wasmDriver } from "../../shared/engine/wasm.ts";

// DuckDB's own worker. A query blocks it, and nothing else. The default runtime has no files.
const bundle = { mainModule: duckdbUrl, mainWorker: "" };

expose(async () =>
  proxy(await wasmDriver(await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), DEFAULT_RUNTIME))),
);
