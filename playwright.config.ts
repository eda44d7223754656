import { defineConfig } from "@playwright/test";
import { findBrowser } from "./test/e2e/support/browser.ts";
import { dist } from "./test/e2e/support/dist.ts";

export default defineConfig({
  testDir: "test/e2e",
  testMatch: "**/*.spec.ts",
  outputDir: `${dist}/test-results`,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Every page compiles DuckDB, which takes seconds on a busy machine.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findBrowser() },
  },
});
