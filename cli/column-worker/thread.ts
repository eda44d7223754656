import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { ColumnWorker } from "../../shared/store/column-worker.ts";

if (parentPort) expose(new ColumnWorker(), nodeEndpoint(parentPort));
