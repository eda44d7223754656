import { resolve } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig, type EnvironmentOptions, normalizePath, type Plugin, type Rolldown } from "vite";
import { licences } from "./electron/licences.ts";
import { NONCE_PLACEHOLDER, WORKER_FOLDER } from "./renderer/policy.ts";

const source = (path: string) => resolve(import.meta.dirname, path);
const dist = source(process.env.ASSAY_DIST ?? "dist");
const notices = licences();

/** V8 folds a constant only if it stays `const`, and the scanners compare each byte with some. */
const CONSTANTS_KEPT = { topLevelVar: false };

/** Node takes about a millisecond for each file that it loads. A chunk has what its modules import and no earlier one has. */
const FEW_CHUNKS = Object.entries({
  columns: /shared.store.column-worker\.ts$|comlink/,
  terminal: /cli.(?:terminal|memory|engines.isolated)\.ts$/,
  reading: /cli.(?:files|services)\.ts$/,
  checking: /cli.commands.check\.ts$/,
}).map(([name, test], at) => ({ name, test, priority: 9 - at }));

/** A bundle for Node. Its files lie flat in one folder, so each finds the others beside itself. */
function forNode(
  folder: string,
  rolldownOptions: Rolldown.RolldownOptions,
  external: string[],
): EnvironmentOptions {
  return {
    consumer: "server",
    resolve: { noExternal: true, external },
    build: {
      outDir: resolve(dist, folder),
      target: "node20",
      assetsDir: "",
      emitAssets: true,
      rolldownOptions: { ...rolldownOptions, output: { ...CONSTANTS_KEPT, ...rolldownOptions.output } },
    },
  };
}

/** DuckDB-WASM exports its blocking bindings only for Node, though it ships them for browsers too. */
const duckdbForBrowsers = (): Plugin => ({
  name: "duckdb-for-browsers",
  enforce: "pre",
  resolveId: {
    filter: { id: /^@duckdb\/duckdb-wasm\/blocking$/ },
    handler: () => normalizePath(source("node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs")),
  },
});

export default defineConfig({
  root: source("renderer"),
  publicDir: false,
  plugins: [react(), notices.page],
  html: { cspNonce: NONCE_PLACEHOLDER },
  // The page's policy allows no fonts or scripts in data: URLs.
  build: { assetsInlineLimit: 0, emptyOutDir: true, reportCompressedSize: false },
  worker: {
    format: "es",
    plugins: () => [duckdbForBrowsers(), notices.worker],
    rolldownOptions: {
      checks: { eval: false },
      output: { ...CONSTANTS_KEPT, entryFileNames: `${WORKER_FOLDER}/[name]-[hash].js` },
    },
  },
  experimental: {
    // In Node, a `?url` import is the file: URL of the copied asset.
    renderBuiltUrl: (file, { ssr }) =>
      ssr ? { runtime: `new URL(${JSON.stringify(file)}, import.meta.url).href` } : undefined,
  },
  builder: {},
  environments: {
    client: {
      build: {
        outDir: resolve(dist, "renderer"),
        chunkSizeWarningLimit: 2000,
      },
    },
    cli: forNode(
      "cli",
      {
        input: {
          assay: source("cli/main.ts"),
          api: source("cli/api/index.ts"),
          start: source("cli/start.ts"),
          engine: source("cli/engines/child.ts"),
          "column-worker": source("cli/column-worker/thread.ts"),
        },
        output: { codeSplitting: { groups: FEW_CHUNKS } },
      },
      ["@duckdb/duckdb-wasm", "@duckdb/node-api", "@duckdb/node-bindings"],
    ),
    shell: forNode("electron", { input: source("electron/main.ts") }, ["electron"]),
    // A sandboxed preload must be one CommonJS file.
    preload: forNode(
      "preload",
      { input: source("electron/preload.ts"), output: { format: "cjs", entryFileNames: "preload.cjs" } },
      ["electron"],
    ),
  },
});
