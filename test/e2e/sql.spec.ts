import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { orders } from "./support/orders.ts";
import { PARCELS } from "./support/tables.ts";
import {
  addTo,
  button,
  check,
  detail,
  findings,
  grid,
  openTab,
  pick,
  ruleRow,
  saved,
  scaleTimeLimit,
  startRule,
} from "./support/window.ts";

const ENDLESS = "SELECT count(*) FROM range(1000000000000000) WHERE range % 7 = 9";

const query = (page: Page) => page.getByRole("textbox", { name: "Query" });
const cells = (page: Page) => grid(page).locator("[role=gridcell][id]");

async function run(page: Page, source: string) {
  await query(page).fill(source);
  await query(page).press("ControlOrMeta+Enter");
}

test("a query is completed, run, saved as a file and made a rule", async ({ page }) => {
  await page.goto("/");
  await check(page, { "parcels.csv": PARCELS });
  await openTab(page, "Rules");
  await pick(page, button(page, "Add a file"), "rates.csv", "band,euros\na,4\nb,6\n");
  await expect(page.getByText("rates.csv · 2 rows")).toBeVisible();
  await openTab(page, "SQL");
  await button(page, "Run").click();
  await expect(cells(page)).toHaveText(["a", "30", "b", "27", "c", "3"]);

  for (const [typed, name] of [
    ["_r", "_row"],
    ["eur", "euros"],
    ["rat", "rates"],
    ["parcels", "parcels"],
  ]) {
    await query(page).fill("SELECT ");
    await query(page).pressSequentially(typed);
    await expect(page.getByRole("option", { name }).first()).toBeVisible();
  }
  await run(page, "DELETE FROM data");
  await expect(page.getByRole("alert")).toContainText("one SELECT statement");

  await run(page, "SELECT _row, parcel FROM parcels WHERE class NOT IN (SELECT band FROM rates)");
  await expect(page.getByRole("status").getByText("3 rows")).toBeVisible();
  await openTab(page, "Columns");
  await openTab(page, "SQL");
  await expect(query(page)).toContainText("NOT IN");
  await button(page, "Save result").click();
  expect(await saved(page, page.getByRole("menuitem", { name: "CSV" }))).toContain("8,P107");

  await button(page, "Save as rule").click();
  await expect(page.getByText("The query returns 3 rows.")).toBeVisible();
  await page.getByLabel("Name").fill("Priced");
  await button(page, "Save rule").click();
  await expect(ruleRow(page, "Priced")).toContainText("Failed");

  await page.reload();
  await openTab(page, "SQL");
  await expect(page.getByText("to query it")).toBeVisible();
});

test("totals are compared by group, and those that differ are listed", async ({ page }) => {
  await page.goto("/");
  await check(page, { "parcels.csv": PARCELS });
  await openTab(page, "Rules");
  const editor = await startRule(page, "Totals compare");
  await editor.getByRole("textbox", { name: "Aggregate", exact: true }).fill("count(*)");
  await addTo(editor.getByRole("combobox", { name: "For each value of" }), "class");
  await editor.getByRole("textbox", { name: "Aggregate to compare with" }).fill("sum(parcels)");
  await pick(page, button(editor, "Add a file"), "sent.csv", "band,parcels\na,30\nb,28\nc,9\n");
  await expect(editor).toContainText("has no column “class”");
  await addTo(editor.getByRole("combobox", { name: "Its columns for those groups" }), "band");
  await expect(editor.getByRole("table").getByRole("row")).toHaveCount(3);
  await editor.getByLabel("Tolerance").fill("1");
  await expect(editor.getByRole("table").getByRole("row")).toHaveCount(2);
  await button(page, "Save rule").click();
  await openTab(page, "Findings");
  await findings(page).filter({ hasText: "Rules ·" }).click();
  await expect(detail(page).getByRole("row").last()).toHaveText(/^c39/);
});

test("a query that needs too much memory ends with a message, and the next one runs", async ({ page }) => {
  await page.goto("/");
  await check(page, { "parcels.csv": PARCELS });
  await openTab(page, "SQL");
  await run(page, "SELECT length(repeat(parcel, 1000000000)) FROM data");
  await expect(page.getByRole("alert")).toContainText("too much memory");
  await run(page, "SELECT count(*) FROM data");
  await expect(cells(page)).toHaveText(["60"]);
});

test("an endless query can be cancelled or ends by itself, and Data still scrolls", async ({ page }) => {
  await page.goto("/");
  await check(page, { "orders.csv": orders(1, 3000) });
  const worker = await scaleTimeLimit(page, 100);
  await openTab(page, "SQL");
  await run(page, ENDLESS);
  await expect(page.getByText("The query is running")).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByText("The query was cancelled")).toBeVisible();

  await scaleTimeLimit(page, 1 / 30);
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("took over 30 seconds");
  await scaleTimeLimit(page, 1);
  await run(page, "SELECT count(*) FROM data");
  await expect(cells(page)).toHaveText(["3000"]);
  await openTab(page, "Data");
  await grid(page).press("Control+End");
  await expect(grid(page)).toContainText("A-1005999");
  expect(page.workers(), "the worker that holds the table was never replaced").toContain(worker);
});
