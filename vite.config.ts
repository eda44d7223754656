import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  builder: {},
  environments: {
    cli: {
      consumer: "server",
      resolve: {
        noExternal: true,
        external: ["@duckdb/duckdb-wasm", "@duckdb/node-api", "@duckdb/node-bindings"],
      },
      build: {
        outDir: "dist/cli",
        target: "node20",
        rolldownOptions: { input: { assay: "cli/main.ts" } },
      },
    },
  },
});
