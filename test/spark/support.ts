import { DuckDBInstance } from "@duckdb/node-api";

export const settings = (...given: string[]) => given.map((setting) => `--conf=${setting}`);

export const ON_LOOPBACK = settings(
  "spark.driver.host=127.0.0.1",
  "spark.ui.enabled=false",
  "spark.sql.shuffle.partitions=2",
);

export async function writeParquet(path: string, query: string, options = ""): Promise<void> {
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (${query}) TO '${path.replaceAll("'", "''")}' (FORMAT parquet${options})`);
  connection.closeSync();
}
