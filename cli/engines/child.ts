import { messageOf, UserError } from "../../shared/basics/errors.ts";
import { bytesIn } from "../../shared/basics/memory.ts";
import { type EngineName, startDriver } from "./start.ts";
import { type Manifest, receiveColumns } from "./wire.ts";

export type Call = ["run" | "doubles" | "texts", sql: string] | ["load", table: string, columns: Manifest];
export type Reply = { result: unknown } | { error: string; isUserError: boolean };

/** DuckDB's own limit misses long strings, so the process watches itself. A query's room grows with its input. */
const MEMORY_LIMIT = { bytes: 2e9, perByteLoaded: 10, checkMs: 20 };

let allowedBytes = MEMORY_LIMIT.bytes;
const starting = startDriver(process.argv[3] as EngineName | undefined, process.argv[2]);

async function answer(call: Call): Promise<Reply> {
  // A failure here would leave bytes in the pipe for the next query, so it is left to end the process.
  const columns = call[0] === "load" ? receiveColumns(call[2]) : {};
  allowedBytes += MEMORY_LIMIT.perByteLoaded * bytesIn(columns);
  try {
    const driver = await starting;
    return { result: await (call[0] === "load" ? driver.load(call[1], columns) : driver[call[0]](call[1])) };
  } catch (error) {
    return { error: messageOf(error), isUserError: error instanceof UserError };
  }
}

// The WASM build blocks this timer, but cannot grow past 4 GB.
setInterval(
  () => process.memoryUsage.rss() > allowedBytes && process.kill(process.pid),
  MEMORY_LIMIT.checkMs,
);
// A failed start is told in answer to the first call.
starting.catch(() => {});
process.on("message", async (call: Call) => process.send?.(await answer(call)));
// Left alone, it ends at once. A plain exit would wait for a running query.
process.on("disconnect", () => process.kill(process.pid));
