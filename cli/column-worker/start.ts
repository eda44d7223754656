import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { wrap } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import type { ColumnWorker, RemoteColumnWorker } from "../../shared/store/column-worker.ts";

const THREAD = "column-worker.js";

/** A second thread for one large file. */
export function startColumnWorker(): RemoteColumnWorker {
  const thread = new Worker(new URL(THREAD, import.meta.url));
  const remote = wrap<ColumnWorker>(nodeEndpoint(thread));
  const death = once(thread, "exit").then(() => Promise.reject(new Error("the second thread stopped.")));
  death.catch(() => {});
  const answer = <Result>(call: Promise<Result>) => {
    const answered = Promise.race([call, death]);
    // Once the main thread has met a fault, nobody waits for the answers that are still due.
    answered.catch(() => {});
    return answered;
  };
  return {
    begin: (layout, share) => answer(remote.begin(layout, share)),
    feed: (chunk, done) => answer(remote.feed(chunk, done)),
    finish: () => answer(remote.finish()),
    analyze: (...given) => answer(remote.analyze(...given)),
    terminate: () => void thread.terminate(),
  };
}
