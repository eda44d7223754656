import { vi } from "vitest";
import { withEngine } from "../../cli/engines/isolated.ts";
import type { EngineName } from "../../cli/engines/start.ts";
import { Engine } from "../../shared/engine/engine.ts";

// The process that DuckDB runs in exists only in the build.
vi.mock("node:child_process", async (importOriginal) => {
  const original = await importOriginal<typeof import("node:child_process")>();
  const { dist } = await import("../e2e/support/dist.ts");
  return { ...original, fork: (_, ...rest) => original.fork(`${dist}/cli/engine.js`, ...rest) };
});

/** A query that counts for years, in little memory. */
export const ENDLESS = "SELECT sum(hash(n) % 7) AS endless FROM range(1000000000000000000) AS numbers(n)";

/** Lends a DuckDB that can be stopped in the midst of a query. `running` resolves once it has begun ENDLESS. */
export function withStoppableEngine(
  name: EngineName,
  work: (engine: Engine, running: Promise<void>) => Promise<void>,
) {
  let begin: () => void;
  const running = new Promise<void>((resolve) => {
    begin = resolve;
  });
  return withEngine({ engine: name }, async ({ start }) => {
    const engine = new Engine(async () => {
      const driver = await start();
      const run = (statement: string) => {
        if (statement.includes(ENDLESS)) begin();
        return driver.run(statement);
      };
      return { ...driver, run };
    });
    await work(engine, running);
  });
}
