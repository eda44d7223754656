import { rm, truncate, writeFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.ts";
import { orders } from "./support/orders.ts";
import {
  button,
  check,
  drop,
  fillStore,
  findings,
  grid,
  holdWorker,
  inWorker,
  openTab,
  runs,
} from "./support/window.ts";

const MANY_ROWS = 5_000_000;

test("a long check can be cancelled or cut off, and its last row reached", async ({ page, context }) => {
  const path = test.info().outputPath("long.csv");
  const stretch = Array.from({ length: 1000 }, (_, row) => `${row},${"abc"[row % 3]}\n`).join("");
  await writeFile(
    path,
    `n,kind\n${stretch.repeat(MANY_ROWS / 1000 - 1)}${stretch.replace(/\w\n$/, "last\n")}`,
  );
  const openLong = async (window) => {
    const [chooser] = await Promise.all([
      window.waitForEvent("filechooser"),
      button(window, "Check a file").click(),
    ]);
    await chooser.setFiles(path);
    await expect(window.getByText("Checking “long.csv”")).toBeVisible();
  };
  await page.goto("/");
  await check(page, { "orders_2026-01-01.csv": orders(1, 100) });

  await openLong(page);
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(button(page, "long")).toHaveCount(0);

  await openLong(page);
  await page.close();
  const next = await context.newPage();
  await next.goto("/");
  await expect(runs(next)).toHaveCount(1);
  await expect(next.getByRole("navigation").getByRole("listitem")).toHaveText([/orders/]);
  await expect(next.getByRole("alert")).toHaveCount(0);

  await openLong(next);
  await expect(next.getByText("Checked as “long”")).toBeVisible({ timeout: 90_000 });
  await openTab(next, "Data");
  await expect(grid(next).getByRole("gridcell").first()).toHaveText("1");
  await grid(next).evaluate((element) => element.scrollTo({ top: element.scrollHeight }));
  const last = grid(next).getByRole("row").last();
  await expect(last.getByRole("gridcell")).toHaveText(["5,000,000", "5,000,001", "999", "last"]);
  await expect(last.getByText("last")).toBeInViewport({ ratio: 1 });
});

test("the grid sorts, searches, filters and copies over the whole file", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const rows = Array.from(
    { length: 1200 },
    (_, row) => `${row === 700 ? "" : row},${row % 100 === 0 ? "=pear" : "apple"}`,
  );
  const expectCount = (text: string) =>
    expect(page.getByRole("status").getByText(text, { exact: true })).toBeVisible();
  const firstRow = grid(page).getByRole("row").nth(1).getByRole("gridcell");
  await page.goto("/");
  await check(page, { "fruit.csv": ["n,fruit", ...rows].join("\n") });
  await openTab(page, "Data");

  await grid(page).getByTitle("1 missing").click();
  await expect(firstRow).toHaveText(["701", "702", "null", "=pear"]);
  await button(page, "Remove n is missing").click();
  await page.getByLabel("Search all cells").fill("119");
  await expectCount("12 of 1,200 rows");
  await page.getByLabel("Search all cells").fill("");
  await button(page, /^fruit text/).click();
  await page.getByRole("checkbox", { name: "=pear 12" }).check();
  await page.keyboard.press("Escape");
  await button(page, /^n integer/).click();
  await page.getByLabel("Up to").fill("950");
  await button(page, "Descending").click();
  await page.keyboard.press("Escape");
  await expectCount("9 of 1,200 rows");
  await expect(firstRow).toHaveText(["901", "902", "900", "=pear"]);

  await firstRow.nth(2).click();
  for (const keys of ["Shift+ArrowDown", "Shift+ArrowRight", "ControlOrMeta+c"])
    await page.keyboard.press(keys);
  await expect(page.getByText("Copied 4 cells.")).toBeVisible();
  expect((await page.evaluate(() => navigator.clipboard.readText())).split(/\r?\n/)).toEqual([
    "900\t'=pear",
    "800\t'=pear",
  ]);
});

test("fast scrolling builds no queue in the worker", async ({ page }) => {
  await page.goto("/");
  await check(page, { "orders.csv": orders(1, 3000) });
  await openTab(page, "Data");
  await expect(grid(page)).toContainText("A-1003000");
  const letGo = await holdWorker(page);
  for (let row = 200; row <= 2000; row += 200) {
    await grid(page).evaluate((element, top) => element.scrollTo({ top }), 28 * row);
    await expect(grid(page).locator(`[aria-rowindex="${row + 2}"]`)).toBeAttached();
  }
  expect(await letGo()).toBe(1);
  await expect(grid(page)).toContainText("A-1005000");
});

test("a bad file, a full disk, a crashed worker and a newer workspace each get a message", async ({
  page,
}) => {
  const alert = page.getByRole("alert");
  await page.goto("/");

  await drop(page, { "empty.csv": "" });
  await expect(alert).toContainText("Cannot read “empty.csv”. It is empty.");
  await expect(button(page, "Try the sample")).toBeVisible();

  await test.step("a run that cannot be saved stays on screen", async () => {
    const makeRoom = await fillStore(page);
    await check(page, { "orders_2026-01-01.csv": orders(1, 2000, { isFaulty: true }) });
    await expect(alert).toContainText("There is no room left");
    await expect(findings(page).first()).toBeVisible();
    await makeRoom();
    await button(page, "Save again").click();
    await expect(button(page, "orders")).toBeVisible();
    await expect(alert).toHaveCount(0);
  });

  await test.step("a worker that runs out of memory is replaced", async () => {
    await inWorker(
      page,
      `Int32Array = function () {
      throw new RangeError("Array buffer allocation failed") }`,
    );
    await drop(page, { "orders_2026-01-02.csv": orders(2, 2000) });
    await expect(alert).toContainText("ran out of memory");
    await check(page, { "orders_2026-01-02.csv": orders(2, 2000) });
    await expect(runs(page)).toHaveCount(2);
  });

  await test.step("a fault that no action waits for is told, and its file is not opened over and over", async () => {
    await openTab(page, "Fixes");
    await button(page, "Find duplicates").click();
    await expect(button(page, "Merge all groups")).toBeEnabled();
    await inWorker(page, `Int32Array = function () { throw new TypeError("A slip") }`);
    await page
      .getByRole("region", { name: "Duplicates" })
      .getByRole("button", { name: /^Remove / })
      .first()
      .click();
    await expect(alert).toContainText("stopped unexpectedly (A slip)");
    await button(page, "Open it again").click();
    await expect(alert).toHaveCount(0);
    await expect(button(page, "Merge all groups")).toBeEnabled();
    await button(page.getByRole("region", { name: "Duplicates" }), "Cancel").click();
  });

  await test.step("a worker that never answers is ended by Cancel", async () => {
    await inWorker(page, "Blob.prototype.stream = () => { for (;;); }");
    await drop(page, { "orders_2026-01-03.csv": orders(3, 2000) });
    await button(page, "Cancel").click();
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    await expect(runs(page)).toHaveCount(2);
  });

  await page.evaluate(
    `new Promise((done) => { indexedDB.open("assay", 990).onsuccess = done }).then(() => 0)`,
  );
  await page.reload();
  await expect(page.getByText("written by a newer version of Assay")).toBeVisible();
});

test("a file past the window's limit is refused at once, with the way out", async ({ page }) => {
  const path = test.info().outputPath("vast.csv");
  await writeFile(path, "id\n1\n");
  await truncate(path, 2_100_000_000);
  await page.goto("/");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, /^Open file/).click()]);
  await chooser.setFiles(path);
  await expect(page.getByRole("alert")).toContainText(/limit of 2 GB.*command line/);
  await rm(path);
});
