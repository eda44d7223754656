/// <reference lib="dom" />
import { basename } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "../test/e2e/support/fixtures.ts";
import { orders } from "../test/e2e/support/orders.ts";
import { fileOf, ROWS } from "./data.ts";

const JOURNEY_ROWS = 10_000;

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

async function timed(what: string, work: () => Promise<unknown>): Promise<void> {
  const started = performance.now();
  await work();
  console.log(`${((performance.now() - started) / 1000).toFixed(2).padStart(6)} s  ${what}`);
}

/** A locator looks only twice a second after a while, which is too coarse to time by. */
const shown = (page: Page, selector: string, text = "") =>
  page.waitForFunction(
    ([selector, text]) => document.querySelector(selector)?.textContent?.includes(text),
    [selector, text],
    { polling: 20, timeout: 0 },
  );

/** Picks a file, by its path or with its text, and waits until its run is on screen. */
async function check(page: Page, path: string, text?: string): Promise<void> {
  const opener = button(page, /^(?:Open file|Check a file)/).first();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles(
    text === undefined ? path : { name: path, mimeType: "text/csv", buffer: Buffer.from(text) },
  );
  await shown(page, "[aria-label='Read as']", basename(path));
}

for (const [table, rows] of [
  ["orders", ROWS],
  ["people", ROWS / 10],
] as const) {
  test(`${rows} ${table} in the window`, async ({ page }) => {
    const path = await fileOf(table, rows);
    await page.goto("/");
    await Promise.all([
      timed("From the file to its first rows", () =>
        // A small file goes straight to its run.
        shown(page, "[role=gridcell][id] bdi, [aria-label='Read as']"),
      ),
      timed("From the file to its findings", () => check(page, path)),
    ]);
    await timed("To the last row of Data", async () => {
      await openTab(page, "Data");
      await page.getByRole("grid", { name: "Rows" }).press("Control+End");
      await expect(page.locator(`[role=row][aria-rowindex="${rows + 1}"]`)).toContainText("@example");
    });
    for (const value of ["Reno", "Waco"]) {
      await page
        .getByRole("gridcell", { name: /^\D+ton$/ })
        .last()
        .dblclick();
      await page.getByRole("dialog").getByRole("textbox", { name: "Value" }).fill(value);
      await timed(`Fix a cell to ${value}`, async () => {
        await page.keyboard.press("Enter");
        await page.getByRole("gridcell", { name: new RegExp(`Changed ?${value}`) }).waitFor();
      });
    }
    await openTab(page, "Fixes");
    await timed("Switch a step off", async () => {
      await page.getByRole("checkbox", { name: "Apply step 1" }).click();
      await page.getByText("Off", { exact: true }).waitFor();
    });
  });
}

test("five journeys", async ({ page }) => {
  const month = (seed: number) =>
    orders(seed, JOURNEY_ROWS, {
      isFaulty: true,
      placed: (row) => `0${1 + (row % 9)}/0${2 + (row % 7)}/2026`,
    });
  await timed("First launch, the sample, its top finding's rows", async () => {
    await page.goto("/");
    await button(page, "Try the sample").click();
    await page.getByText("Checked 8 weeks").waitFor();
    await button(page, "Show in Data").click();
    await page.getByText(/^\d+ of [\d,]+ rows$/).waitFor();
  });
  await timed("Check a file, and correct its date order", async () => {
    await check(page, "orders_2026-03.csv", month(1));
    await button(page, "month first?").click();
    await button(page, "Day first").click();
    await button(page, "day first").waitFor();
  });
  await timed("Accept a finding, and undo", async () => {
    const score = button(page, /^Score \d+/).locator("strong");
    const before = await score.innerText();
    await button(page, "Accept as normal").click();
    await expect(score).not.toHaveText(before);
    await button(page, "Undo").last().click();
    await expect(score).toHaveText(before);
  });
  await timed("Add a rule, with its live count", async () => {
    await openTab(page, "Rules");
    await button(page, "Add rule").click();
    await page.keyboard.type("positive");
    await button(page, /^Is positive/).click();
    await page.getByRole("combobox", { name: "Column" }).selectOption("amount");
    await page.getByText("No row fails").waitFor();
    await button(page, "Save rule").click();
    await button(page, "More for amount is positive").waitFor();
  });
  await timed("Check next month's file, and export it", async () => {
    await check(page, "orders_2026-04.csv", month(2));
    await button(page, "Export").click();
    await Promise.all([page.waitForEvent("download"), button(page, /HTML/).click()]);
  });
  const small = await fileOf("orders", 1000);
  await timed("1000 orders in the open window", () => check(page, small));
});
