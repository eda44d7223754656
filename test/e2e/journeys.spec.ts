import { read, utils } from "@e965/xlsx";
import { expect, test } from "./support/fixtures.ts";
import { orders } from "./support/orders.ts";
import {
  addTo,
  button,
  check,
  detail,
  drop,
  findings,
  grid,
  notes,
  openTab,
  pick,
  ruleRow,
  runs,
  saved,
  savedBytes,
  score,
  unfoldNotes,
} from "./support/window.ts";

const ROWS = 10_000;

test("the sample leads to its top finding's rows, and a finding can be reviewed", async ({ page }) => {
  await page.goto("/");

  await test.step("two clicks reach the rows, with their source lines", async () => {
    await button(page, "Try the sample").click();
    await expect(page.getByText("Checked 8 weeks")).toBeVisible();
    await expect(runs(page)).toHaveCount(8);
    for (const layer of ["Source", "Adaptive", "Values", "Outliers", "Patterns", "Duplicates", "Rules"]) {
      await expect(
        findings(page)
          .filter({ hasText: `${layer} ·` })
          .first(),
      ).toBeAttached();
    }
    await button(page, "Show in Data").click();
    await expect(page.getByText(/^3 of [\d,]+ rows$/)).toBeVisible();
    const cells = grid(page).getByRole("row").nth(1).getByRole("gridcell");
    await expect(cells.nth(0)).toHaveText("223");
    await expect(cells.nth(1)).toHaveText("224");
    await expect(page.getByRole("region", { name: "Selected cell" })).toContainText("Sensible quantity");
    const lines = (await saved(page, button(page, "Save as CSV"))).trim().split("\r\n");
    expect(lines.map((line) => line.split(",")[0])).toMatchObject({ 0: "order", 1: "ORD-24222", length: 4 });
  });

  await openTab(page, "Findings");
  const before = Number(await score(page).innerText());

  await test.step("three clicks accept a finding and undo it", async () => {
    await findings(page).filter({ hasText: "copies" }).click();
    await button(page, "Accept as normal").click();
    await expect(score(page)).toHaveText(String(before + 3));
    await button(page, "Undo").click();
    await expect(score(page)).toHaveText(String(before));
  });

  await test.step("several findings take one note, which outlives the window", async () => {
    await findings(page).nth(0).click();
    await findings(page)
      .nth(2)
      .click({ modifiers: ["Shift"] });
    await page.getByLabel("Note", { exact: true }).fill("Told the warehouse");
    await button(page, "Confirm and fail").click();
    await expect(button(page, /3 confirmed findings/)).toBeVisible();
    await page.reload();
    await expect(detail(page)).toContainText("Told the warehouse");
  });

  await test.step("the keyboard alone accepts, undoes and reaches the rows", async () => {
    const { keyboard } = page;
    async function tabTo(target) {
      for (let presses = 0; presses < 40; presses++) {
        if (await target.evaluate((element) => element === document.activeElement)) return;
        await keyboard.press("Tab");
      }
      throw new Error("Tab never reaches it");
    }
    await tabTo(findings(page).first());
    await keyboard.press("ArrowDown");
    await expect(findings(page).nth(1)).toHaveAttribute("aria-selected", "true");
    await tabTo(button(page, "Accept as normal"));
    await keyboard.press("Enter");
    await expect(score(page)).toHaveText(String(before + 6));
    await keyboard.press("ControlOrMeta+z");
    await expect(score(page)).toHaveText(String(before));
    await keyboard.press("ControlOrMeta+k");
    await expect(page.getByRole("combobox", { name: "Search" })).toBeFocused();
    await keyboard.type("far from");
    await expect(page.getByRole("dialog").getByRole("option")).toHaveCount(1);
    await expect(page.getByRole("dialog").getByRole("option")).toHaveAttribute("data-focused");
    await keyboard.press("Enter");
    await expect(detail(page)).toContainText("far from the rest");
    await tabTo(button(page, "Show in Data"));
    await keyboard.press("Enter");
    await tabTo(grid(page));
    await keyboard.press("ArrowDown");
    await expect(page.getByRole("region", { name: "Selected cell" })).toContainText("Row 733, weight_kg");
  });
});

test("a dataset keeps its reading, settings and tags from month to month", async ({ page }) => {
  const placed = (row: number) => `0${1 + (row % 9)}/0${2 + (row % 7)}/2026`;
  const month = (seed: number, isFaulty = false) => orders(seed, ROWS, { placed, isFaulty });
  const doubt = findings(page).filter({ hasText: "can be read in two ways" });
  const outliers = page.getByRole("region", { name: "Outliers" });
  await page.goto("/");

  await test.step("three clicks correct the date order", async () => {
    await drop(page, { "orders_2026-03.csv": month(1, true) });
    await expect(doubt).toBeVisible();
    await button(page, "month first?").click();
    const flyout = page.getByRole("dialog");
    await button(flyout, "Day first").hover();
    await expect(flyout.getByRole("table")).toContainText("01/02/2026 → 1 Feb 2026");
    await button(flyout, "Day first").click();
    await expect(button(page, "day first")).toBeVisible();
    await expect(doubt).toHaveCount(0);
    await expect(runs(page)).toHaveCount(1);
  });

  await test.step("a manual outlier setting is previewed, then applied", async () => {
    await openTab(page, "Settings");
    await outliers.getByText("Manual").click();
    await button(outliers, "Remove amount").click();
    await expect(outliers.getByRole("alert")).toHaveText("Choose at least 1.");
    await outliers.getByRole("combobox", { name: "Columns" }).click();
    await page.getByRole("listbox").getByRole("option", { name: "amount" }).click();
    await page.keyboard.press("Tab");
    await outliers.getByLabel("Lower quantile").fill("0.9");
    await expect(outliers.getByRole("alert")).toHaveText("Must be at most 0.45.");
    await expect(button(outliers, "Apply")).toBeDisabled();
    await outliers.getByLabel("Lower quantile").fill("");
    await outliers.getByLabel("Distance of the fences").fill("1");
    await expect(outliers).toContainText(/would flag \d{2,3} rows, in place of 1\./);
    const [, rows] = (await outliers.innerText()).match(/flag (\d+) rows/);
    await button(outliers, "Apply").click();
    await expect(outliers).toContainText("In this run: Fences as set");
    await openTab(page, "Findings");
    await findings(page)
      .filter({ hasText: `${rows} values in “amount”` })
      .click();
    await button(page, "Later rows").click();
    await expect(detail(page)).toContainText("51 to");
  });

  await test.step("six clicks add a rule, with its count seen first", async () => {
    await openTab(page, "Rules");
    await button(page, "Add rule").click();
    await expect(page.getByRole("searchbox", { name: "Search types" })).toBeFocused();
    await page.keyboard.type("positive");
    await button(page, /^Is positive/).click();
    // A list takes two clicks.
    await page.getByRole("combobox", { name: "Column" }).selectOption("amount");
    await expect(page.getByText("No row fails, of 10,000 checked.")).toBeVisible();
    await button(page, "Save rule").click();
    await expect(ruleRow(page, "amount is positive")).toContainText("Passed");
  });

  await test.step("three clicks check next month's file and save its report", async () => {
    await drop(page, { "orders_2026-04.csv": month(2) });
    const told = await page.getByText("Checked as “orders”, 1 Apr 2026.").boundingBox();
    const work = await page.getByRole("main").boundingBox();
    expect(told.x + told.width, "the notice covers nothing of the run").toBeLessThan(work.x);
    await expect(runs(page)).toHaveText(["1 Apr 2026", "1 Mar 2026"]);
    await expect(button(page, "day first")).toBeVisible();
    await expect(findings(page).filter({ hasText: "Outliers" })).toContainText("Continuing");
    await button(page, "Export").click();
    expect(await saved(page, button(page, /HTML/))).toContain("orders_2026-04.csv");
    await openTab(page, "Rules");
    await expect(ruleRow(page, "amount is positive")).toContainText("Passed");
  });

  await test.step("a known table under a new name is asked about, and Change moves it", async () => {
    await drop(page, { "returns_2026-04.csv": orders(3, 200) });
    await button(page, "Add to “orders”").click();
    await expect(runs(page)).toHaveText(["1 Apr 2026", "1 Apr 2026 (replaced)", "1 Mar 2026"]);
    await button(page, "Change").click();
    await page.getByRole("dialog").getByLabel("Dataset").fill("returns");
    await button(page, "Move").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("returns");
    await button(page, "orders").click();
    await expect(runs(page)).toHaveText(["1 Apr 2026", "1 Mar 2026"]);
  });

  await test.step("an exported plan sets up another dataset, and a bad one changes nothing", async () => {
    await openTab(page, "Settings");
    const plan = await saved(page, button(page, "Export plan"));
    expect(JSON.parse(plan)).toMatchObject({ read: { dateOrder: "dmy" }, outliers: [{ multiplier: 1 }] });
    await button(page, "returns").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("returns");
    await pick(page, button(page, "Import plan"), "bad.json", '{"outlier":false}');
    await expect(page.getByRole("alert")).toContainText("did you mean “outliers”?");
    await pick(page, button(page, "Import plan"), "plan.json", '{"outliers":false}');
    await expect(page.getByRole("dialog")).toContainText(
      "loses some of its choices under “Read as”, its settings for Outliers and the rule “amount is positive”",
    );
    await button(page, "Import").click();
    await expect(outliers.getByRole("radio", { name: "Off" })).toBeChecked();
  });

  await test.step("a tag changes its collection's score", async () => {
    await button(page, "Tags and collections").click();
    for (const dataset of ["orders", "returns"]) {
      await addTo(page.getByRole("combobox", { name: `Collection of ${dataset}` }), "Sales");
      await expect(page.getByRole("table", { name: "Sales" })).toContainText(dataset);
    }
    const sidebar = page.getByRole("navigation");
    const scoreOf = (name: string) => button(sidebar, new RegExp(`^Score of ${name}`));
    const lower = Number(await scoreOf("orders").innerText());
    expect(lower).toBeLessThan(100);
    await expect(scoreOf("returns")).toHaveText("100");
    await expect(scoreOf("Sales")).toHaveText(String((lower + 100) / 2));
    await addTo(page.getByRole("combobox", { name: "Tags of returns" }), "Audited");
    await page.getByRole("slider", { name: "Weight" }).fill("8");
    await expect(scoreOf("Sales")).toHaveText(String((lower + 9 * 100) / 10));
  });
});

test("history survives a reload, catches half a delivery, and comes back from a backup", async ({ page }) => {
  const days = [1, 2, 3, 4, 5].map((day) => [`orders_2026-02-0${day}.csv`, orders(day, 4000 + 7 * day)]);
  await page.goto("/");
  await drop(page, Object.fromEntries(days.toReversed()));
  await expect(page.getByText("Checked 5 files")).toBeVisible();
  await expect(page.getByRole("heading", { name: "No problems found" })).toBeVisible();
  await page.reload();

  await test.step("an old run gets its rows back from the right file only", async () => {
    await openTab(page, "Data");
    await pick(page, button(page, "Locate file"), days[4][0], days[3][1]);
    await expect(page.getByRole("alert")).toContainText("does not hold the data of this run");
    await pick(page, button(page, "Locate file"), "renamed.csv", days[4][1]);
    await expect(grid(page)).toHaveAttribute("aria-rowcount", "4036");
  });

  await check(page, { "orders_2026-02-06.csv": orders(6, 2000, { isFaulty: true }) });
  await expect(findings(page).first()).toContainText("Adaptive");
  await expect(
    detail(page)
      .getByRole("img", { name: /^Chart/ })
      .locator("svg"),
  ).toBeVisible();
  await detail(page).getByText("Show as a table").click();
  await expect(detail(page).getByRole("row").last()).toContainText(/2026-02-062,000[34],\d{3}.*4,\d{3}/);
  await unfoldNotes(page);
  await notes(page).filter({ hasText: "Shapes ·" }).click();
  await expect(detail(page).locator("th").getByText("12", { exact: true })).toBeVisible();
  const linesByLayer = { Outliers: "22", Patterns: "32", Duplicates: "Line 43" };
  for (const [layer, line] of Object.entries(linesByLayer)) {
    await findings(page)
      .filter({ hasText: `${layer} ·` })
      .click();
    await expect(detail(page).locator("th").getByText(line, { exact: true })).toBeVisible();
  }
  await button(page, "Export").click();
  expect(await saved(page, button(page, /HTML/))).toContain("48000.00");
  await button(page, "Export").click();
  await page.getByLabel("Safe to share").check();
  await page.getByLabel("Only the selected finding").check();
  const shared = await saved(page, button(page, /^JSON/));
  expect(JSON.parse(shared).findings).toMatchObject([{ layer: "dupes" }]);
  expect(shared).not.toContain("Westby");
  await button(page, "Export").click();
  const workbook = read(await savedBytes(page, button(page, /^Excel/)));
  expect(
    Object.values(workbook.Sheets)
      .map((sheet) => utils.sheet_to_csv(sheet))
      .join(),
  ).toContain("48000");

  await test.step("deleting asks first, and a backup brings everything back", async () => {
    const choose = async (menu: string, name: string) => {
      await button(page, menu).click();
      return page.getByRole("menuitem", { name });
    };
    const backup = await saved(page, await choose("Workspace actions", "Back up"));
    await (await choose("Run actions", "Delete this run")).click();
    await button(page, "Delete").click();
    await expect(runs(page)).toHaveCount(5);
    await (await choose("Run actions", "Delete this dataset")).click();
    await button(page, "Cancel").click();
    await expect(runs(page)).toHaveCount(5);
    await (await choose("Run actions", "Delete this dataset")).click();
    await button(page, "Delete").click();
    await expect(button(page, "Try the sample")).toBeVisible();
    await pick(page, await choose("Workspace actions", "Restore"), "backup.assay", backup);
    await expect(runs(page)).toHaveCount(6);
  });
});
