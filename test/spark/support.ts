import { DuckDBInstance } from "@duckdb/node-api";

export const settings = (...given: string[]) => given.map((setting) => `--conf=${setting}`);

export const ON_LOOPBACK = settings(
  "spark.driver.host=127.0.0.1",
  "spark.ui.enabled=false",
  "spark.sql.shuffle.partitions=2",
);

/** On so few rows, the JVM's optimising compiler and parallel collector cost more than they save. */
export const SHORT_LIVED = settings(
  ...["driver", "executor"].map(
    (part) => `spark.${part}.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC`,
  ),
);

export async function writeParquet(path: string, query: string, options = ""): Promise<void> {
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (${query}) TO '${path.replaceAll("'", "''")}' (FORMAT parquet${options})`);
  connection.closeSync();
}
