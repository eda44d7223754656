import { readFile } from "node:fs/promises";
import type { Download, Page } from "@playwright/test";
import { expect, test } from "./support/fixtures.ts";
import { members, VISITS } from "./support/members.ts";
import {
  button,
  check,
  choose,
  dialog,
  expectAccessible,
  fillStore,
  findings,
  grid,
  openTab,
  pick,
  search,
} from "./support/window.ts";

const steps = (page: Page) => page.getByRole("list", { name: "Steps" }).getByRole("listitem");

/** Saves the clean file with its log, and gives the lines of each. */
async function saveClean(page: Page) {
  const texts = new Map<string, string>();
  const read = async (download: Download) =>
    texts.set(
      download.suggestedFilename().split(" ").at(-1) ?? "",
      await readFile(await download.path(), "utf8"),
    );
  page.on("download", read);
  await button(page, "Save clean file").click();
  await button(dialog(page), "Save").click();
  await expect.poll(() => texts.size).toBe(2);
  page.off("download", read);
  const [clean, log] = ["clean.csv", "log.csv"].map((name) =>
    (texts.get(name) ?? "").trim().split(/\r?\n/).slice(1),
  );
  return { clean, log };
}

test("duplicates are reviewed and merged, and next month needs a drop and a save", async ({ page }) => {
  await page.goto("/");
  await check(page, { "members_2026-01.csv": members(1) });
  await search(page, "dedupe", "merge duplicates");
  const review = page.getByRole("region", { name: "Duplicates" });
  const decide = async (key: string, rows: string) => {
    await page.keyboard.press(key);
    await expect(review.getByRole("status")).toContainText(rows);
    await expect(review).toHaveAttribute("aria-busy", "false");
  };
  await expect(review.getByRole("status")).toContainText("340 → 300 rows");
  await expectAccessible(page);
  await review.getByRole("slider").fill("100");
  await expect(review.getByRole("status")).toHaveText("340 rows · 0 groups");
  await review.getByRole("slider").fill("70");
  await expect(review.getByRole("status")).toContainText("340 → 300 rows");
  const group = page.getByRole("region", { name: "Group", exact: true });
  await expect(group).toHaveText(/^Group 1 of/);
  await group.focus();
  await decide("d", "340 → 301 rows");
  await decide("u", "340 → 300 rows");
  const emailShown = async () =>
    /\S+@\S+/.exec(await page.getByRole("table", { name: "Records" }).innerText())?.[0];
  const apart = await emailShown();
  await decide("d", "340 → 301 rows");
  await decide("ControlOrMeta+z", "340 → 300 rows");
  await button(page, /^Different/).dblclick({ delay: 200 });
  await expect(review.getByRole("status")).toContainText("340 → 301 rows");
  await expect(review).toHaveAttribute("aria-busy", "false");
  await decide("u", "340 → 300 rows");
  await decide("2", "340 → 301 rows");
  const same = await emailShown();
  await page.keyboard.press("s");
  await expect.poll(emailShown).not.toBe(same);
  page.on("dialog", (question) => question.accept());
  await page.reload();
  await openTab(page, "Fixes");
  await pick(page, button(page, "Locate file"), "members_2026-01.csv", members(1));
  await expect(button(page, "Merge all groups")).toBeEnabled();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(steps(page)).toContainText("38 groups were merged that nobody has decided on");

  const rowsOf = (lines: string[], email?: string) =>
    lines.filter((line) => line.includes(`,${email},`)).length;
  const january = await saveClean(page);
  expect([january.clean.length, rowsOf(january.clean, apart), rowsOf(january.clean, same)]).toEqual([
    301, 2, 1,
  ]);
  expect(january.log).toHaveLength(39);

  await check(page, { "members_2026-02.csv": members(2, 5) });
  const february = await saveClean(page);
  expect([february.clean.length, rowsOf(february.clean, apart), rowsOf(february.clean, same)]).toEqual([
    306, 2, 1,
  ]);
  await openTab(page, "Fixes");
  await expect(steps(page)).toContainText("38 groups were merged that nobody has decided on");
});

test("suggestions, an edit and a column's steps make a clean file", async ({ page }) => {
  await page.goto("/");
  await check(page, { "visits_2026-01.csv": VISITS });
  await button(page, "Tidy all").click();
  await expect(button(page, /^Tidy/)).toBeHidden();
  await findings(page)
    .filter({ hasText: /spel|typo|typing/ })
    .click();
  await button(page, "Fix 1 cell").click();
  await expect(button(dialog(page), "Change 0 cells")).toBeDisabled();
  await page.getByRole("checkbox", { name: "Change Bostn" }).check();
  await expectAccessible(page);
  await page.mouse.click(5, 5);
  const makeRoom = await fillStore(page);
  await button(dialog(page), "Change 1 cell").click();
  await expect(page.locator(".failures .banner")).toBeVisible();
  await makeRoom();
  await button(dialog(page), "Change 1 cell").click();
  await expect(page.getByText("Your steps change 1 of 1 row")).toBeVisible();
  await expect(findings(page)).toHaveText([/Fixed/, /Fixed/, /Fixed/]);
  await expect(button(page, "100 as fixed")).toBeVisible();

  await openTab(page, "Data");
  await grid(page).getByRole("gridcell", { name: "Denver" }).first().dblclick();
  await dialog(page).getByRole("textbox", { name: "Value" }).fill("Reno");
  await page.keyboard.press("Enter");
  await grid(page)
    .getByRole("gridcell", { name: /Changed ?Reno/ })
    .click();
  await expect(page.getByRole("region", { name: "Selected cell" })).toContainText("Changed from Denver");
  await grid(page).getByTitle("town", { exact: true }).click();
  await choose(page, "Fix", "Replace values");
  await page.getByRole("textbox", { name: "Value 1" }).fill("Austin");
  await page.getByRole("textbox", { name: "Replacement 1" }).fill("Dallas");
  await expect(dialog(page)).toContainText("Changes 100 cells.");
  await button(dialog(page), "Add step").click();
  await expect(grid(page)).toContainText("Dallas");
  await expectAccessible(page);

  await openTab(page, "Fixes");
  await page.getByRole("checkbox", { name: "Apply step 5" }).click();
  await expect(steps(page).last()).toContainText("Off");
  await expectAccessible(page);
  expect((await saveClean(page)).clean.slice(0, 4)).toEqual([
    "A-0,Boston,10",
    "A-1,Reno,11",
    "A-2,Austin,12",
    "A-3,Boston,13",
  ]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(steps(page).last()).toContainText("100 cells");
});

test("a step that cannot run says why, and blocks saving until it is deleted", async ({ page }) => {
  await page.goto("/");
  await check(page, { "visits.csv": VISITS });
  await openTab(page, "Data");
  await grid(page).getByTitle("town", { exact: true }).click();
  await button(page, "Group similar values").click();
  await page.getByRole("checkbox", { name: "Change Boston" }).check();
  await button(dialog(page), /^Change \d cells$/).click();
  await expect(grid(page).getByRole("img", { name: "Changed" }).first()).toBeVisible();
  await grid(page).getByTitle("town", { exact: true }).click();
  await choose(page, "Fix", "Drop the column");
  await button(dialog(page), "Add step").click();
  await expect(grid(page).getByRole("columnheader").locator("strong")).toHaveCount(2);
  await expect(grid(page)).toContainText("A-0");
  await expect(grid(page)).not.toContainText("Boston");

  await openTab(page, "Fixes");
  await button(page, "Move step 2 up").press("Enter");
  await expect(button(page, "Move step 1 down")).toBeFocused();
  await expect(steps(page).last()).toContainText(/cannot run.*town/);
  await button(page, "Save clean file").click();
  await expect(dialog(page).getByRole("alert")).toContainText("Step 2 cannot run");
  await expect(button(dialog(page), "Save")).toBeDisabled();
  await button(dialog(page), "Cancel").click();
  await button(page, "Move step 2 up").click();
  await expect(steps(page).last()).toContainText("Drop the column");
  await button(page, "Delete step 1").dblclick({ delay: 200 });
  await expect(steps(page)).toHaveCount(1);
  expect((await saveClean(page)).clean[0]).toBe("A-0,10");
});
