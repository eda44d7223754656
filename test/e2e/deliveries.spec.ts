import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import initSqlJs from "sql.js";
import { named, shop } from "../support/shop.ts";
import { expect, test } from "./support/fixtures.ts";
import {
  addTo,
  button,
  choose,
  detail,
  dialog,
  drop,
  dropFromDisk,
  expectAccessible,
  fillStore,
  openTab,
  pick,
  ruleRow,
  saved,
  startRule,
  title,
} from "./support/window.ts";

const CONTRACT = {
  apiVersion: "v3.1.0",
  schema: [
    { name: "customers", properties: [{ name: "id" }] },
    { name: "orders", properties: [{ name: "customer_id", relationships: [{ to: "customers.id" }] }] },
  ],
};

const rowOf = (page: Page, table: string, text: string) =>
  page.getByRole("table", { name: table }).getByRole("row").filter({ hasText: text }).first();

test("loose files become one delivery, whose orphans show, whose keys are adopted, and whose tables meet in a rule", async ({
  page,
}) => {
  await page.goto("/");
  await drop(page, named(shop({ without: [4], centOff: 110 }), "2026-01"));
  await dialog(page).getByLabel("Name of the delivery").fill("Shop");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Passed: 3 tables")).toBeVisible();
  await expect(page.getByRole("figure")).toContainText("2 orphans");
  await expectAccessible(page);

  await test.step("a contract's key is adopted, until that is undone", async () => {
    await button(page, "Delivery actions").click();
    await pick(
      page,
      page.getByRole("menuitem", { name: "Import plan" }),
      "terms.json",
      JSON.stringify(CONTRACT),
    );
    await expect(page.getByText("Failed: the table “orders”")).toBeVisible();
    await button(page, "Undo").click();
    await expect(page.getByText("Passed: 3 tables")).toBeVisible();
  });

  await choose(page, "More for orders.customer_id", "Not a relationship");
  await expect(rowOf(page, "Relationships", "orders.customer_id")).toContainText("Dismissed");
  await button(page, "Restore orders.customer_id").click();
  await button(page, "Adopt orders.customer_id").click();
  await expect(page.getByText("Failed: the table “orders”")).toBeVisible();
  await button(page, "Export").click();
  expect(JSON.parse(await saved(page, button(dialog(page), /^JSON/)))).toMatchObject({
    passed: false,
    dataset: "Shop",
  });
  await button(page, "2 orphans").click();
  await expect(detail(page)).toContainText("2 rows have a “customer_id” that is not in “customers”");

  await openTab(page, "Rules");
  const editor = await startRule(page, "sum of its lines");
  await editor.getByRole("textbox", { name: "Aggregate", exact: true }).fill("sum(total)");
  await addTo(editor.getByRole("combobox", { name: "For each value of" }), "id");
  await editor.getByRole("combobox", { name: "Reference table" }).selectOption("lines");
  await editor.getByRole("textbox", { name: "Aggregate to compare with" }).fill("sum(amount)");
  await addTo(editor.getByRole("combobox", { name: "Its columns for those groups" }), "order_id");
  await test.step("the unsaved rule follows its delivery to a new name, and back", async () => {
    await button(page.getByRole("main"), "Shop").click();
    await choose(page, "Delivery actions", "Change name");
    await dialog(page).getByLabel("Name").fill("Store");
    await page.keyboard.press("Enter");
    await expect(title(page)).toHaveText("Store");
    await button(rowOf(page, "Tables", "orders"), "orders").click();
    await openTab(page, "Rules");
    await expect(editor).toContainText("sum(amount)");
    await button(page, "Undo").click();
    await button(dialog(page), "Undo").click();
    await expect(button(page.getByRole("main"), "Shop")).toBeVisible();
  });
  await expect(editor).toContainText("1 of 60 groups differs: “110”");
  await button(editor, "Save rule").click();
  await expect(ruleRow(page, "sum(total)")).toContainText("Failed");

  await test.step("one that cannot be saved shows all its tables, and can be exported", async () => {
    const makeRoom = await fillStore(page);
    await drop(page, named(shop(), "2026-02"));
    await expect(page.getByRole("alert")).toContainText("The delivery “Shop” was not saved");
    await button(rowOf(page, "Tables", "lines"), "lines").click();
    await expect(title(page)).toHaveText("lines");
    await button(page, "Show").click();
    await expect(page.getByText("Passed: 3 tables")).toBeVisible();
    await button(page, "Export").click();
    expect(JSON.parse(await saved(page, button(dialog(page), /^JSON/))).tables).toHaveLength(3);
    await makeRoom();
    await button(page, "Save again").click();
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
  await expect(rowOf(page, "Relationships", "orders.customer_id")).toContainText("Adopted");

  await test.step("the History tab's styles, once loaded, leave the list of tables alone", async () => {
    await button(rowOf(page, "Tables", "orders"), "orders").click();
    await openTab(page, "History");
    await expect(page.getByRole("table", { name: "Runs" })).toBeVisible();
    await button(page, "Shop").click();
    await expect(page.getByRole("columnheader", { name: "Since the last" })).toHaveCSS(
      "display",
      "table-cell",
    );
  });
});

test("a dropped folder is read without its links, and a database in it by its tables", async ({ page }, {
  outputDir,
}) => {
  const database = new (await initSqlJs()).Database();
  database.run(`CREATE TABLE bins (id INTEGER PRIMARY KEY, aisle); CREATE TABLE stock (bin REFERENCES bins, units);
    INSERT INTO bins VALUES (1, 'A'), (2, 'B'); INSERT INTO stock VALUES (1, 9007199254740993), (3, 5)`);
  const folder = join(outputDir, "depot 2026-03");
  mkdirSync(join(folder, "old"), { recursive: true });
  writeFileSync(join(folder, "depot.db"), database.export());
  writeFileSync(join(outputDir, "outside.csv"), shop().customers);
  symlinkSync(join(outputDir, "outside.csv"), join(folder, "linked.csv"));

  await page.goto("/");
  await expect(title(page)).toBeVisible();
  await dropFromDisk(page, folder);
  await expect(title(page)).toHaveText("depot");
  await expect(page.getByRole("table", { name: "Tables" }).getByRole("button")).toHaveText(["stock", "bins"]);
  await expect(rowOf(page, "Relationships", "stock.bin")).toContainText("Declared");
  await expect(page.getByText("Skipped: old")).toBeVisible();

  await button(rowOf(page, "Tables", "stock"), "stock").click();
  await openTab(page, "Data");
  await expect(page.getByRole("grid", { name: "Rows" })).toContainText("9007199254740993");

  await test.step("its check is undone from the overview without a question", async () => {
    await button(page, "depot").click();
    await page.keyboard.press("ControlOrMeta+z");
    await expect(title(page)).toHaveText("Drop a file to check it");
  });
});

test("a corrected table rejoins its delivery, and a refusal goes once its cause has", async ({ page }) => {
  await page.goto("/");
  await drop(page, { ...named(shop(), "2026-01"), ...named(shop({ without: [4] }), "2026-02") });
  await dialog(page).getByLabel("Name of the delivery").fill("Shop");
  await page.keyboard.press("Enter");
  await expect(button(page, "2 orphans")).toBeVisible();

  await button(page, "Write to the sender").click();
  await dialog(page).getByLabel("Message").fill("Two customers are missing.");
  await button(dialog(page), "Close").click();

  await drop(page, { "customers.csv": shop().customers });
  await expect(dialog(page)).toContainText("Is this a correction of “Shop”, 1 Feb 2026?");
  await expectAccessible(page);
  await button(page, "Correct the delivery").click();
  await expect(rowOf(page, "Relationships", "orders.customer_id")).toContainText("None");

  await test.step("a message that was edited before the correction says so", async () => {
    await button(page, "Write to the sender").click();
    await expect(dialog(page).getByLabel("Message")).toHaveValue("Two customers are missing.");
    await expectAccessible(page);
    await button(dialog(page), "Discard and start afresh").click();
    await expect(dialog(page).getByLabel("Message")).not.toHaveValue(/Two customers/);
    await button(dialog(page), "Close").click();
  });

  await drop(page, named(shop({ without: [4] }), "2026-02"));
  await expect(dialog(page)).toContainText("They hold “customers” from before a correction.");
  await button(dialog(page), "Cancel").click();
  await expect(page.getByText("Nothing of that check was kept")).toBeVisible();
  await expect(rowOf(page, "Relationships", "orders.customer_id")).toContainText("None");

  async function moveTo(day) {
    await button(page, "Delivery actions").click();
    await page.getByRole("menuitem", { name: "Change name or date" }).click();
    await dialog(page).getByLabel("The day that the data stands for").fill(day);
    await dialog(page).getByLabel("Name").press("Enter");
  }
  await moveTo("2026-01-01");
  await expect(page.getByText("Delete that one first")).toBeVisible();
  await moveTo("2026-03-01");
  await expect(page.getByText("Delete that one first")).toBeHidden();

  await test.step("the overview stays on screen through an undo and a reload", async () => {
    const date = page.getByRole("combobox", { name: "Delivery" });
    await expect(date).toHaveValue("2026-03-01");
    await button(page, "Undo").click();
    await expect(date).toHaveValue("2026-02-01");
    await page.reload();
    await expect(date).toHaveValue("2026-02-01");
  });
});
