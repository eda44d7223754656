import { basename } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "../test/e2e/support/fixtures.ts";
import { fileOf, ROWS } from "./data.ts";

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

async function timed(what: string, work: () => Promise<unknown>): Promise<void> {
  const started = performance.now();
  await work();
  console.log(`${((performance.now() - started) / 1000).toFixed(2).padStart(6)} s  ${what}`);
}

/** Picks a file, and waits until its run is on screen. */
async function check(page: Page, path: string): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, /^Open file/)
      .first()
      .click(),
  ]);
  await chooser.setFiles(path);
  await page.getByRole("group", { name: "Read as" }).getByText(basename(path)).waitFor({ timeout: 0 });
}

for (const [table, rows] of [
  ["orders", ROWS],
  ["people", ROWS / 10],
] as const) {
  test(`${rows} ${table} in the window`, async ({ page }) => {
    const path = await fileOf(table, rows);
    await page.goto("/");
    await timed("From the file to its findings", () => check(page, path));
    await timed("To the last row of Data", async () => {
      await page.getByRole("tab", { name: "Data" }).click();
      await page.getByRole("grid", { name: "Rows" }).press("Control+End");
      await expect(page.locator(`[role=row][aria-rowindex="${rows + 1}"]`)).toContainText("@example");
    });
  });
}
