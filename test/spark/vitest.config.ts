import { defineConfig } from "vitest/config";

// These need Spark 4 and Java, so `npm test` leaves them out.
export default defineConfig({
  test: {
    include: ["test/spark/*.spark.ts"],
    env: { SPARK_LOCAL_IP: "127.0.0.1" },
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
