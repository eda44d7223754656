import { expect, test } from "./support/fixtures.ts";
import { orders } from "./support/orders.ts";
import { DEPOTS } from "./support/tables.ts";
import {
  addTo,
  button,
  check,
  choose,
  detail,
  dialog,
  findings,
  grid,
  openDataset,
  openRun,
  openTab,
  saved,
} from "./support/window.ts";

const JANUARY = { "orders_2026-01-01.csv": orders(1, 2000, { isFaulty: true }) };
const FEBRUARY = { "orders_2026-02-01.csv": orders(2, 2000, { isFaulty: true }) };

test("a double click accepts one finding, and selects its neighbour", async ({ page }) => {
  await page.goto("/");
  await check(page, JANUARY);
  await expect(findings(page).nth(2)).toBeVisible();
  const listed = await findings(page).allTextContents();
  await findings(page).nth(1).click();
  // The second click comes once the first has taken effect, as a slow hand's does.
  await button(page, "Accept as normal").hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(findings(page)).toHaveText(listed.toSpliced(1, 1));
  }
  await expect(findings(page).nth(1)).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(page.getByText("Undone: Accepted 1 finding")).toBeVisible();
  await expect(findings(page)).toHaveText(listed);
});

test("a note stays with its finding, and can be changed after the decision", async ({ page }) => {
  const note = page.getByLabel("Note", { exact: true });
  const select = (layer: string) =>
    findings(page)
      .filter({ hasText: `${layer} ·` })
      .click();
  await page.goto("/");
  await check(page, JANUARY);
  await select("Outliers");
  await note.fill("Ask finance");
  await select("Duplicates");
  await expect(note).toHaveValue("");
  await button(page, "Confirm and fail").click();
  await expect(detail(page)).toContainText("Confirmed on");
  await expect(detail(page)).not.toContainText("Ask finance");
  await note.fill("Wrong dialling code");
  await button(page, "Save note").click();
  await expect(detail(page)).toContainText("Wrong dialling code");
  await select("Outliers");
  await expect(note).toHaveValue("Ask finance");

  await select("Duplicates");
  await page.getByLabel("Status").selectOption("All");
  await choose(page, "More decisions", "Mark as resolved");
  await expect(detail(page)).toContainText(/Resolved on.*Wrong dialling code/);
  await choose(page, "More decisions", "Withdraw");
  await expect(detail(page)).not.toContainText(/(?:Resolved|Confirmed) on/);
});

test("an acceptance in one run leaves another's rows exportable, and the trend as it was found", async ({
  page,
}) => {
  await page.goto("/");
  await check(page, { ...JANUARY, ...FEBRUARY });
  await openRun(page, "1 Jan 2026");
  await expect(page.getByRole("group", { name: "Read as" })).toContainText("2026-01-01");
  const sparkline = page.locator(".sparkline polyline");
  const line = await sparkline.getAttribute("points");
  await findings(page).filter({ hasText: "Outliers" }).click();
  await button(page, "Accept as normal").click();
  await expect(page.getByText("Accepted 1 finding")).toBeVisible();

  await openRun(page, "1 Feb 2026");
  await openTab(page, "Data");
  await expect(grid(page)).toContainText("A-1004000");
  await button(page, "Export").click();
  expect(await saved(page, button(dialog(page), /CSV/))).toContain("229/555");

  await openTab(page, "History");
  const january = page.getByRole("table", { name: "Runs" }).getByRole("row").last().getByRole("cell");
  const [asFound, reviewed] = [await january.nth(3).innerText(), await january.nth(4).innerText()];
  expect(Number(asFound)).toBeLessThan(Number(reviewed));
  await page.getByText("Show as a table").first().click();
  await expect(
    page.getByRole("table", { name: "Score of each run" }).getByRole("row").nth(1).getByRole("cell").nth(1),
  ).toHaveText(asFound);
  await expect(sparkline).toHaveAttribute("points", line);
});

test("undo names its step, and asks first when that is not on screen", async ({ page }) => {
  await page.goto("/");
  await check(page, { "depots.csv": DEPOTS });
  await check(page, JANUARY);
  await expect(findings(page).first()).toBeVisible();
  const open = await findings(page).count();
  await button(page, "Accept as normal").click();
  await expect(findings(page)).toHaveCount(open - 1);

  await button(page, "Tags and collections").click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(dialog(page)).toContainText(/in “orders”.*Accepted 1 finding/);
  await button(dialog(page), "Cancel").click();
  await openDataset(page, "depots");
  await button(page, /^Search/).click();
  await page.getByRole("option", { name: "Undo: Accepted 1 finding" }).click();
  await button(dialog(page), "Undo").click();
  await openDataset(page, "orders");
  await expect(findings(page)).toHaveCount(open);
});

test("dragging a tag's weight is one step to undo", async ({ page }) => {
  const slider = page.getByRole("slider");
  await page.goto("/");
  await button(page, "Tags and collections").click();
  await addTo(page.getByLabel("Name of a new tag"), "Audited");
  const { x, y, width, height } = await slider.boundingBox();
  await slider.hover();
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 10 });
  await page.mouse.up();
  await expect(page.getByText("Changed the tag")).toBeVisible();
  await expect(slider).toHaveValue("10");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(slider).toHaveValue("1");
});

test("the desktop menu does nothing behind a dialog", async ({ page }) => {
  await page.addInitScript(
    `assayShell = { onFiles() {}, noteOpened() {}, onCommand(listener) { window.menu = listener } }`,
  );
  await page.goto("/");
  await check(page, JANUARY);
  await expect(findings(page).first()).toBeVisible();
  const open = await findings(page).count();
  await button(page, "Accept as normal").click();
  await expect(findings(page)).toHaveCount(open - 1);
  await choose(page, "Run actions", "Delete this dataset");
  await expect(dialog(page)).toContainText("1 decision");
  await page.evaluate(`menu("undo"); menu("export"); 0`);
  await expect(dialog(page)).toContainText("Delete “orders”?");
  await button(dialog(page), "Cancel").click();
  await expect(dialog(page)).toHaveCount(0);
  // Had the menu undone the first acceptance, this one would leave a finding more.
  await button(page, "Accept as normal").click();
  await expect(findings(page)).toHaveCount(open - 2);
  await page.evaluate(`menu("undo"); 0`);
  await expect(findings(page)).toHaveCount(open - 1);
  await expect(page.getByText("Undone: Accepted 1 finding")).toBeVisible();
});

test("the list shows all layers again once the chosen one has no finding left", async ({ page }) => {
  await page.goto("/");
  const placed = (row: number) => `0${1 + (row % 9)}/0${1 + (row % 7)}/2026`;
  await check(page, { "orders.csv": orders(1, 2000, { isFaulty: true, placed }) });
  const doubt = findings(page).filter({ hasText: "can be read in two ways" });
  const layer = (await doubt.locator("small").innerText()).split(" · ")[0];
  await page.getByRole("combobox", { name: "Layer" }).selectOption(layer);
  await expect(findings(page)).toHaveCount(1);
  await detail(page).getByRole("button", { name: "Day first" }).click();
  await expect(doubt).toBeHidden();
  await expect(findings(page).filter({ hasText: "Outliers" })).toBeVisible();
});

test("a finding's tick adds it to the selection and takes it out, as the keyboard does", async ({ page }) => {
  await page.goto("/");
  await check(page, JANUARY);
  const tick = (at: number) => findings(page).nth(at).locator(".tick").click();
  await tick(2);
  await expect(detail(page)).toContainText("2 findings selected");
  await tick(0);
  await expect(findings(page).first()).toHaveAttribute("aria-selected", "false");
  await expect(findings(page).nth(2)).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("ControlOrMeta+ArrowDown");
  await page.keyboard.press("Control+Space");
  await expect(detail(page)).toContainText("2 findings selected");
  await expect(findings(page).nth(1)).toHaveAttribute("aria-selected", "true");
});
