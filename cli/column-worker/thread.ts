import { parentPort } from "node:worker_threads";
import { expose, transfer } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { ColumnWorker } from "../../shared/store/column-worker.ts";

class Handing extends ColumnWorker {
  override finish() {
    const columns = super.finish();
    return transfer(
      columns,
      [...columns.values()].flatMap((arrays) => Object.values(arrays).map(({ buffer }) => buffer)),
    );
  }
}

if (parentPort) expose(new Handing(), nodeEndpoint(parentPort));
