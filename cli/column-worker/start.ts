import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import type { Threads } from "../../shared/store/column-worker.ts";

const THREAD = "column-worker.js";

export const threads: Threads = {
  cores: availableParallelism(),
  start() {
    const thread = new Worker(new URL(THREAD, import.meta.url), { execArgv: [] });
    return {
      endpoint: nodeEndpoint(thread),
      stopped: once(thread, "exit"),
      terminate: () => void thread.terminate(),
    };
  },
};
