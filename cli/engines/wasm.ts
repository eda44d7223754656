import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type { Driver } from "../../shared/engine/driver.ts";
import { wasmDriver } from "../../shared/engine/wasm.ts";

export async function nodeWasmDriver(): Promise<Driver> {
  // Most of DuckDB's 34 MB is never called, and checking it all up front is a third of the start.
  setFlagsFromString("--wasm-lazy-validation");
  const require = createRequire(import.meta.url);
  const {
    createDuckDB,
    VoidLogger,
    NODE_RUNTIME,
  }: typeof import("@duckdb/duckdb-wasm/blocking") = require("@duckdb/duckdb-wasm/blocking");
  const bundle = { mainModule: require.resolve("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm"), mainWorker: "" };
  return wasmDriver(await createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), NODE_RUNTIME));
}
