import { expect, test } from "./support/fixtures.ts";
import { orders } from "./support/orders.ts";
import { DEPOTS, LIGHT, PARCELS } from "./support/tables.ts";
import {
  button,
  check,
  choose,
  detail,
  dialog,
  findings,
  grid,
  importPlan,
  openDataset,
  openTab,
  pick,
  ruleRow,
  runs,
  saved,
  score,
  title,
} from "./support/window.ts";

async function move(page, { dataset, day }: { dataset?: string; day?: string }) {
  await choose(page, "Run actions", "Change dataset or date");
  if (dataset) await dialog(page).getByLabel("Dataset").fill(dataset);
  if (day) await dialog(page).getByLabel("The day").fill(day);
  await button(dialog(page), "Move").click();
}

async function rename(page, name: string) {
  await choose(page, "Run actions", "Rename dataset");
  await dialog(page).getByLabel("Name").fill(name);
  await button(dialog(page), "Rename").click();
  await expect(title(page)).toHaveText(name);
}

test.beforeEach(({ page }) => page.goto("/"));

test("a moved run keeps its decision, its note and its file, through undo and redo", async ({ page }) => {
  await check(page, { "orders_2026-01-05.csv": orders(1, 2000, { isFaulty: true }) });
  await findings(page).filter({ hasText: "Outliers" }).click();
  await page.getByLabel("Note").fill("A bulk order");
  await button(page, "Accept as normal").click();
  await expect(findings(page).filter({ hasText: "Outliers" })).toHaveCount(0);
  const accepted = await score(page).innerText();
  const expectIn = async (dataset: string, date: string) => {
    await expect(title(page)).toHaveText(dataset);
    await expect(runs(page)).toHaveText([date]);
    await openTab(page, "Data");
    await expect(grid(page)).toContainText("A-1002000");
    await expect(score(page)).toHaveText(accepted);
    await expect(page.getByText("checked with other settings")).toHaveCount(0);
  };

  await move(page, { dataset: "sales", day: "2026-02-09" });
  await expectIn("sales", "9 Feb 2026");
  await button(page, "Undo").click();
  await expectIn("orders", "5 Jan 2026");
  await button(page, "Redo").click();
  await expectIn("sales", "9 Feb 2026");
  await openTab(page, "Findings");
  await page.getByLabel("Status").selectOption("Accepted");
  await expect(detail(page)).toContainText("A bulk order");
});

test("moving a dataset's only run needs no file, asks first, and brings its rules along", async ({
  page,
}) => {
  await check(page, { "depots_2026-01-05.csv": DEPOTS });
  await check(page, { "parcels_2026-01-05.csv": PARCELS });
  await importPlan(page, { rules: [LIGHT] });
  await page.reload();
  await move(page, { dataset: "depots" });
  await expect(dialog(page)).toContainText("kept as an earlier revision");
  await expect(dialog(page)).toContainText("gains its 1 rule");
  await button(dialog(page), "Move").click();
  await expect(runs(page)).toHaveText(["5 Jan 2026", "5 Jan 2026 (replaced)"]);
  await openTab(page, "Rules");
  await expect(ruleRow(page, "Light")).toBeVisible();
  await rename(page, "stock");
});

test("a damaged run is reported, and one that was moved away is not", async ({ page }) => {
  await check(
    page,
    Object.fromEntries([1, 2, 3].map((day) => [`orders_2026-01-0${day}.csv`, orders(day, 50)])),
  );
  for (const left of [2, 1]) {
    await move(page, { dataset: "archive" });
    await expect(title(page)).toHaveText("archive");
    await openDataset(page, "orders");
    await expect(runs(page)).toHaveCount(left);
  }
  await openTab(page, "Data");
  await expect(grid(page)).toContainText("A-1000050");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.evaluate(`new Promise((done) => { indexedDB.open("assay").onsuccess = ({ target }) => {
    const transaction = target.result.transaction("parts", "readwrite"), parts = transaction.objectStore("parts");
    parts.getAllKeys().onsuccess = ({ target: { result: keys } }) =>
      parts.put("{}", keys.find((key) => key[0] === "archive" && key[3] === "summary"));
    transaction.oncomplete = () => done();
  } })`);
  await openDataset(page, "archive");
  await expect(page.getByRole("alert")).toContainText("1 damaged record");

  await test.step("a dataset that cannot be shown leaves the others within reach", async () => {
    await expect(runs(page)).toHaveCount(1);
    // The header fails as it reverses the runs of "archive". The click comes at once, while the tab is there.
    await page.evaluate(`const { toReversed } = Array.prototype;
      Array.prototype.toReversed = function () {
        if (this[0]?.verdict && this[0].file !== "orders_2026-01-01.csv") throw new TypeError("A slip");
        return toReversed.call(this);
      };
      document.querySelector("[role=tab][data-key=history]").click()`);
    await expect(title(page)).toHaveText("This could not be shown");
    await openDataset(page, "orders");
  });
});

test("deleting a run leaves its exemption to the other runs", async ({ page }) => {
  await check(page, {
    "orders_2026-01-01.csv": orders(1, 2000, { isFaulty: true }),
    "orders_2026-01-02.csv": orders(2, 2000, { isFaulty: true }),
  });
  await findings(page).filter({ hasText: "Outliers" }).click();
  await choose(page, "More decisions", "Always accept");
  await expect(page.getByText("Accepted 1 finding for good")).toBeVisible();
  await choose(page, "Run actions", "Delete this run");
  await expect(dialog(page)).toContainText("1 decision stays");
  await button(dialog(page), "Delete").click();
  await expect(runs(page)).toHaveCount(1);
  await expect(findings(page).filter({ hasText: "Duplicates" })).toBeVisible();
  await expect(findings(page).filter({ hasText: "Outliers" })).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(runs(page)).toHaveCount(2);
});

test("a restore adds missing rules, and its notes stay until they are closed", async ({ page }) => {
  await check(page, { "parcels.csv": PARCELS });
  await importPlan(page, { rules: [LIGHT], passMark: 60 });
  await button(page, "Workspace actions").click();
  const backup = await saved(page, page.getByRole("menuitem", { name: "Back up" }));
  await pick(page, button(page, "Import a contract"), "other.json", '{"passMark":90}');
  await expect(dialog(page)).toContainText("loses the rule “Light”");
  await button(dialog(page), "Import").click();
  await expect(ruleRow(page, "Light")).toHaveCount(0);

  await button(page, "Workspace actions").click();
  await pick(page, page.getByRole("menuitem", { name: "Restore" }), "old.assay", backup);
  await expect(dialog(page)).toContainText("“parcels”");
  await button(dialog(page), "Close").click();
  await expect(ruleRow(page, "Light")).toContainText("Failed");
});
