import { readFile } from "node:fs/promises";
import parquetUrl from "parquet-wasm/esm/parquet_wasm_bg.wasm?url";
import type { Tools } from "../shared/check/check.ts";
import { Engine } from "../shared/engine/engine.ts";
import { isolatedDriver } from "./engines/isolated.ts";
import type { EngineName } from "./engines/start.ts";
import { filesBeside } from "./plan-file.ts";
import { withProgress } from "./progress.ts";

export const decoders = { parquetDecoder: () => readFile(new URL(parquetUrl)) };

/** Lends the core its tools. DuckDB starts at once, so that it is ready by the time the file has been read. */
export async function withTools<Result>(
  options: { engine?: EngineName; plan?: string },
  work: (tools: Tools) => Promise<Result>,
): Promise<Result> {
  const engine = new Engine(() => isolatedDriver(options.engine));
  try {
    return await withProgress((progress) =>
      work({ ...decoders, engine, progress, fileNamed: filesBeside(options.plan) }),
    );
  } finally {
    await engine.close();
  }
}
