import { writeFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures.ts";
import { orders } from "./support/orders.ts";
import {
  button,
  check,
  expectAccessible,
  grid,
  importPlan,
  runs,
  scaleTimeLimit,
  title,
} from "./support/window.ts";

const ROWS = 1_000_000;

test("a million rows scroll, beside the findings so far, while their check is still running", async ({
  page,
}) => {
  const path = test.info().outputPath("meters_2026-02-01.csv");
  const lines = Array.from(
    { length: ROWS },
    (_, row) => `${row % 977},${row === ROWS - 1 ? "last" : row % 50}`,
  );
  await writeFile(path, `meter,units\n${lines.join("\n")}\n`);
  await page.goto("/");
  await check(page, { "meters_2026-01-01.csv": "meter,units\n1,2\n3,4\n" });
  // Rules come last, and this one keeps the check from ending. The small file is not at hand to be held to it.
  await page.reload();
  await scaleTimeLimit(page, 100);
  const sql = "SELECT 1 FROM range(1000000000000000) WHERE range % 7 = 9";
  await importPlan(page, { rules: [{ name: "Endless", type: "query", sql }] });

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Check a file").click(),
  ]);
  await chooser.setFiles(path);
  await expect(title(page)).toHaveText("meters_2026-02-01.csv");
  await expect(grid(page).getByRole("gridcell").first()).toHaveText("1");
  await grid(page).evaluate((element) => element.scrollTo({ top: element.scrollHeight }));
  await expect(grid(page).getByRole("row").last()).toHaveText(/^1,000,0001,000,001.*last$/);
  await expect(page.getByRole("region", { name: "Findings so far" })).toContainText("“units”");
  await expect(grid(page).getByRole("row").last().getByRole("img", { name: "Flagged" })).toBeVisible();
  await expectAccessible(page);

  await button(page, "Cancel").click();
  await expect(title(page)).toHaveText("meters");
  await expect(runs(page)).toHaveCount(1);
});

test("small files and batches go straight to their findings", async ({ page }) => {
  await page.goto("/");
  await page.evaluate(`new MutationObserver(() => {
    if (document.querySelector("[aria-label='Findings so far']")) window.hasFlashed = true;
  }).observe(document.body, { childList: true, subtree: true })`);
  await check(page, { "orders_2026-01-01.csv": orders(1, 2000) });
  await check(page, {
    "orders_2026-01-02.csv": orders(2, 35_000),
    "orders_2026-01-03.csv": orders(3, 35_000),
  });
  expect(await page.evaluate("window.hasFlashed")).toBeUndefined();
});
