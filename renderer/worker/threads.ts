import type { Threads } from "../../shared/store/column-worker.ts";

export const threads: Threads = {
  cores: navigator.hardwareConcurrency,
  start() {
    const worker = new Worker(new URL("./columns.ts", import.meta.url), { type: "module" });
    const stopped = new Promise((resolve) => worker.addEventListener("error", resolve));
    return { endpoint: worker, stopped, terminate: () => worker.terminate() };
  },
};
