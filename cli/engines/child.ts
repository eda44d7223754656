import { messageOf, UserError } from "../../shared/basics/errors.ts";
import { type EngineName, startDriver } from "./start.ts";
import { type Manifest, receiveColumns } from "./wire.ts";

export type Call = ["run" | "doubles" | "texts", sql: string] | ["load", table: string, columns: Manifest];
export type Reply = { result: unknown } | { error: string; isUserError: boolean };

const starting = startDriver(process.argv[2] as EngineName | undefined);

async function answer(call: Call): Promise<Reply> {
  // A failure here would leave bytes in the pipe for the next query, so it is left to end the process.
  const columns = call[0] === "load" ? receiveColumns(call[2]) : {};
  try {
    const driver = await starting;
    return { result: await (call[0] === "load" ? driver.load(call[1], columns) : driver[call[0]](call[1])) };
  } catch (error) {
    return { error: messageOf(error), isUserError: error instanceof UserError };
  }
}

// A failed start is told in answer to the first call.
starting.catch(() => {});
process.on("message", async (call: Call) => process.send?.(await answer(call)));
// Left alone, it ends at once. A plain exit would wait for a running query.
process.on("disconnect", () => process.kill(process.pid));
