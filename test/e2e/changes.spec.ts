import { expect, test } from "./support/fixtures.ts";
import {
  addTo,
  button,
  check,
  dialog,
  expectAccessible,
  openTab,
  pick,
  savedBytes,
  search,
} from "./support/window.ts";

/** Forty depots from the given number on. */
function depots(first: number, manager = "Ames") {
  const rows = Array.from({ length: 40 }, (_, at) => first + at).map(
    (number) => `D${100 + number},${number === 20 ? manager : ["Ames", "Birch"][number % 2]}`,
  );
  return `depot,manager\n${rows.join("\n")}\n`;
}

test("files are compared while at hand, once located, and when kept", async ({ page }) => {
  const table = (name: string) => page.getByRole("table", { name, exact: true });
  await page.goto("/");
  await check(page, { "depots_2026-01-01.csv": depots(0), "depots_2026-02-01.csv": depots(1, "Birch") });
  await expect(button(page, "1 added, 1 removed, 1 changed.")).toBeVisible();
  await search(page, "compare", "Changes");
  await expect(table("Changed")).toContainText("D120Ames → Birch");
  await expect(table("Added")).toContainText("D140");
  await expect(table("Removed")).toContainText("D100");
  await expectAccessible(page);
  expect((await savedBytes(page, button(page, "Save all changes"))).toString("latin1", 0, 2)).toBe("PK");

  await search(page, "primary key", "Set the key");
  await addTo(page.getByRole("combobox", { name: "Key columns" }), "manager");
  await button(dialog(page), "Set the key").press("Enter");
  await expect(button(page, "2 added, 2 removed.")).toBeVisible();
  await button(page, "Set the key").click();
  await button(page, "Leave it to Assay").click();
  await expect(table("Changed")).toContainText("D120");

  await openTab(page, "Columns");
  await expect(page.getByText("Key: “depot”")).toBeVisible();
  await button(page, /^manager/).click();
  await page.getByRole("combobox", { name: "Role" }).selectOption("code");
  await expect(button(page, /^manager/)).toContainText("text · code");

  await page.reload();
  await check(page, { "depots_2026-03-01.csv": depots(3, "Birch") });
  await button(page, "Rows not compared").click();
  await pick(page, button(page, "Locate the earlier file"), "february.csv", depots(1, "Birch"));
  await expect(button(page, "2 added, 2 removed.")).toBeVisible();
  await page.getByRole("checkbox", { name: "Keep the latest" }).click();
  await expect(page.getByText("Started keeping")).toBeVisible();

  await page.reload();
  await check(page, { "depots_2026-04-01.csv": depots(6, "Birch") });
  await expect(button(page, "3 added, 3 removed.")).toBeVisible();
  await page.reload();
  await openTab(page, "Changes");
  await expect(table("Added")).toContainText("D145");
  await page.getByRole("checkbox", { name: "Keep the latest" }).click();
  await expect(page.getByText("This run's file is not open")).toBeVisible();
});

test("the message to the sender is edited and copied, and its rows are saved", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/");
  await check(page, { "depots.csv": `${depots(0)}D101,Birch\n` });
  await button(page, "Write to the sender").click();
  const message = dialog(page).getByRole("textbox", { name: "Message" });
  await expect(message).toHaveValue(/line 42/);
  await message.fill("Please mend line 42.");
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  expect(await page.evaluate("navigator.clipboard.readText()")).toBe("Please mend line 42.");
  expect((await savedBytes(page, button(page, "Save the rows"))).toString("latin1", 0, 2)).toBe("PK");

  await message.fill("Please mend line 42 by Friday.");
  page.on("dialog", (question) => question.accept());
  await page.reload();
  await button(page, "Write to the sender").click();
  await expect(message).toHaveValue("Please mend line 42 by Friday.");
});
