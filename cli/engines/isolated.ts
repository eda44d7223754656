import { fork } from "node:child_process";
import { rmSync } from "node:fs";
import type { Writable } from "node:stream";
import { UserError } from "../../shared/basics/errors.ts";
import { type Driver, outOfMemory } from "../../shared/engine/driver.ts";
import { Engine } from "../../shared/engine/engine.ts";
import type { Call, Reply } from "./child.ts";
import { newSpillPath } from "./spill.ts";
import type { EngineName } from "./start.ts";
import { bytesOf, COLUMN_PIPE, manifestOf } from "./wire.ts";

const CHILD = "engine.js";

/** Lends DuckDB in a process of its own. There it starts beside the work, and a runaway query can be ended. */
export async function withEngine<Result>(
  { engine: name, plan, history }: { engine?: EngineName | "spark"; plan?: unknown; history?: unknown },
  work: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  const [finished, ends]: [AbortController, Promise<unknown>[]] = [new AbortController(), []];
  try {
    const engine = new Engine(() =>
      isolatedDriver(name === "spark" ? undefined : name, finished.signal, ends),
    );
    // Without a plan there are no rules, and the layers in auto need no SQL.
    return await work((plan ?? history) ? engine.warmUp() : engine);
  } finally {
    finished.abort();
    await Promise.all(ends);
  }
}

async function isolatedDriver(
  name: EngineName | undefined,
  signal: AbortSignal,
  ends: Promise<unknown>[],
): Promise<Driver> {
  const spillPath = newSpillPath();
  const child = fork(new URL(CHILD, import.meta.url), name ? [spillPath, name] : [spillPath], {
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc", "pipe"],
    execArgv: [],
    signal,
    // A child that is still compiling, or in a query, would put off any other signal.
    killSignal: "SIGKILL",
  });
  ends.push(new Promise((resolve) => child.on("close", resolve)));
  // Windows ends a process without a word, so the child cannot tidy up itself.
  child.on("exit", () => rmSync(spillPath, { recursive: true, force: true, maxRetries: 3 }));
  let settle: (reply: Reply | Error) => void = () => {};
  const lose = () => settle(outOfMemory());
  child
    .on("message", (reply: Reply) => settle(reply))
    .on("exit", lose)
    .on("error", lose);
  const pipe = (child.stdio[COLUMN_PIPE] as Writable).on("error", lose);

  const send = <Result>(call: Call) =>
    new Promise<Result>((resolve, reject) => {
      settle = (reply) => {
        if (reply instanceof Error) reject(reply);
        else if ("error" in reply) reject(new (reply.isUserError ? UserError : Error)(reply.error));
        else resolve(reply.result as Result);
      };
      child.send(call);
    });

  return {
    run: (statement) => send(["run", statement]),
    doubles: (query) => send(["doubles", query]),
    texts: (query) => send(["texts", query]),
    load(table, columns) {
      const loaded = send<void>(["load", table, manifestOf(columns)]);
      for (const bytes of bytesOf(columns)) pipe.write(bytes);
      return loaded;
    },
    close: () => void child.kill(),
  };
}
