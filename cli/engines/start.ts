import { messageOf, UserError } from "../../shared/basics/errors.ts";
import type { Driver } from "../../shared/engine/driver.ts";

export const ENGINES = ["native", "wasm"] as const;
export type EngineName = (typeof ENGINES)[number];

/** Starts the DuckDB that was asked for. Without a wish it is the native one, where that is installed. */
export const startDriver = (name?: EngineName, spillPath?: string): Promise<Driver> =>
  name === "wasm" ? wasm() : native(spillPath).catch(name ? explain : wasm);

const native = async (spillPath?: string): Promise<Driver> =>
  (await import("./native.ts")).nativeDriver(spillPath);
const wasm = async (): Promise<Driver> => (await import("./wasm.ts")).nodeWasmDriver();

function explain(error: unknown): never {
  throw new UserError(
    `Native DuckDB is not available here (${messageOf(error).split("\n")[0]}). Use --engine wasm.`,
  );
}
