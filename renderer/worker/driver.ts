import { wrap } from "comlink";
import { type Driver, EngineLost } from "../../shared/engine/driver.ts";

/** Starts DuckDB in a worker of its own, so that a query can be ended by ending that worker. */
export async function workerDriver(): Promise<Driver> {
  const worker = new Worker(new URL("./duckdb.ts", import.meta.url), { type: "module" });
  const waiting = new Set<(reason: Error) => void>();
  worker.onerror = (event) => {
    event.preventDefault();
    for (const reject of waiting)
      reject(new EngineLost(`DuckDB stopped (${event.message ?? "it could not be loaded"}).`));
  };
  const answerTo = <Result>(call: Promise<Result>) =>
    new Promise<Result>((resolve, reject) => {
      waiting.add(reject);
      call.then(resolve, reject).finally(() => waiting.delete(reject));
    });

  const remote = await answerTo(wrap<() => Promise<Driver>>(worker)());
  return {
    run: (statement) => answerTo(remote.run(statement)),
    doubles: (query) => answerTo(remote.doubles(query)),
    texts: (query) => answerTo(remote.texts(query)),
    load: (table, columns) => answerTo(remote.load(table, columns)),
    close: () => worker.terminate(),
  };
}
