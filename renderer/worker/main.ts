import * as duckdb from "@duckdb/duckdb-wasm/blocking";
import { expose } from "comlink";

expose({ engineVersion: () => duckdb.PACKAGE_VERSION });
