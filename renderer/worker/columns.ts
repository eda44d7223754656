import { expose } from "comlink";
import { ColumnWorker } from "../../shared/store/column-worker.ts";

expose(new ColumnWorker());
