import { expect, test } from "./support/fixtures.ts";
import {
  addTo,
  button,
  check,
  detail,
  expectAccessible,
  findings,
  grid,
  openTab,
  pick,
  ruleRow,
  startRule,
} from "./support/window.ts";

test("every screen fits the smallest window, and axe finds no violation in either theme", async ({
  page,
}) => {
  test.slow();
  await page.setViewportSize({ width: 900, height: 600 });
  const audit = async (sign) => {
    await expect(sign).toBeVisible();
    await expectAccessible(page);
    // The window hides what overflows, so each part that holds others is measured.
    const cutOff = await page
      .locator("html, main, [role=tabpanel], .page, .column-list")
      .evaluateAll((parts) =>
        parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className),
      );
    expect(cutOff).toEqual([]);
  };
  const expectWhole = (part) => expect(part).toBeInViewport({ ratio: 0.99 });
  const auditDialog = async () => {
    await audit(page.getByRole("dialog"));
    await page.keyboard.press("Escape");
  };
  await page.goto("/");
  await audit(button(page, "Try the sample"));
  await button(page, "Try the sample").click();
  await audit(page.getByText("Checked 8 weeks"));
  await findings(page).filter({ hasText: "Duplicates" }).click();
  await button(page, /^Read as/).click();
  await audit(detail(page).getByText("Group 1 of"));
  for (const opener of [/^Score \d/, "comma", "Export", /^Search/]) {
    await button(page, opener).click();
    await auditDialog();
  }
  await button(page, /^Keyboard/).click();
  await expectWhole(page.getByRole("dialog"));
  await auditDialog();

  await openTab(page, "Data");
  await audit(grid(page).getByText(/^ORD-/).first());
  await grid(page).press("Enter");
  await expect(page.getByText("rarer values")).toBeAttached();
  await expectWhole(button(page, "Group similar values"));
  await auditDialog();
  await openTab(page, "Columns");
  await button(page, /^phone/).click();
  await audit(page.getByText("Commonest values"));
  await openTab(page, "Rules");
  await audit(button(page, /^Adopt all/));
  await button(page, "Add rule").click();
  await audit(button(page, /^Is between dates/));
  await button(page, /^Passes a script/).click();
  await addTo(page.getByRole("combobox", { name: "Columns" }), "wrapping");
  await audit(page.getByText(/rows? fails?/));
  await button(page, "Cancel").click();
  await openTab(page, "SQL");
  await button(page, "Run").click();
  await audit(grid(page).getByText("row_count"));
  await openTab(page, "History");
  await audit(page.getByRole("img", { name: "Chart: Row count" }));
  await openTab(page, "Settings");
  await addTo(page.getByRole("combobox", { name: "Collection of" }), "Sales");
  await addTo(page.getByRole("combobox", { name: "Tags of" }), "Audited");
  for (const name of ["Outliers", "Adaptive"])
    await page.getByRole("region", { name }).getByText("Manual").click();
  // axe takes what has scrolled under the header for a neighbour of the header's buttons.
  await page.getByRole("region", { name: "Values" }).scrollIntoViewIfNeeded();
  await audit(page.getByRole("region", { name: "Adaptive" }).getByText(/^It would flag/));
  await button(page, "Tags and collections").click();
  await audit(page.getByRole("slider"));
  await button(page, "Libraries").click();
  const group = {
    name: "Place",
    placeholders: { town: "text" },
    rules: [{ name: "Known", type: "notNull", columns: ["town"] }],
  };
  await pick(page, button(page, "Import a library"), "shop.json", JSON.stringify({ groups: [group] }));
  await audit(button(page, "Edit Known"));
  await button(page, "Edit group").click();
  await auditDialog();
  await button(page, /^Sample/)
    .first()
    .click();
  await audit(page.getByRole("figure"));
  await button(page, "sample-orders").first().click();
  await openTab(page, "Rules");
  await button(page, "Apply a library").click();
  await auditDialog();
});

test("hostile names and values show as plain text everywhere", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const names = [markup, "a.b[0]", "__proto__", "constructor", "שם"];
  const long = "long ".repeat(1000).trim();
  const rows = Array.from({ length: 300 }, (_, row) => [
    row === 7 ? `${markup} ` : markup,
    row === 3 ? 9e6 : 10 + (row % 17) + row / 1000,
    row,
    row === 0 ? long : "=1+1",
    "שלום עולם",
  ]);
  await page.goto("/");
  await check(page, { [`${markup}.csv`]: [names, ...rows].map((cells) => cells.join()).join("\n") });
  const expectPlain = async (sign) => {
    await expect(sign).toBeVisible();
    await expect(page.locator("img[src=x]")).toHaveCount(0);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(1280);
  };

  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await findings(page).filter({ hasText: markup }).click();
  await expectPlain(detail(page).locator("svg text", { hasText: markup }).first());
  await findings(page).filter({ hasText: "a.b[0]" }).first().click();
  await expectPlain(detail(page).locator("svg text", { hasText: "9,000,000" }));

  await openTab(page, "Data");
  await expect(grid(page).getByRole("columnheader").locator("strong")).toHaveText(names);
  await grid(page).getByText("long long").click();
  await expectPlain(page.getByRole("region", { name: "Selected cell" }).getByText(long));

  await openTab(page, "Columns");
  for (const name of ["constructor", "שם"]) {
    await button(page, new RegExp(`^${name}`)).click();
    await addTo(page.getByRole("combobox", { name: `Tags of ${name}` }), markup);
    await expectPlain(button(page, `Remove ${markup}`));
  }
  await button(page, /^a\.b/).click();
  await page.getByRole("combobox", { name: "Type" }).selectOption("text");
  await expect(button(page, /^a\.b/)).toContainText("text");
  await button(page, "Tags and collections").click();
  await expectPlain(page.getByRole("group", { name: `Tag ${markup}` }));

  await button(page, "Libraries").click();
  await pick(
    page,
    button(page, "Import a library"),
    `${markup}.json`,
    JSON.stringify({ groups: [{ name: markup }] }),
  );
  await expectPlain(page.getByRole("group", { name: `Group ${markup}` }));
  await button(page, markup).click();
  await openTab(page, "Rules");
  const editor = await startRule(page, "unique");
  for (const name of [markup, "constructor"])
    await addTo(editor.getByRole("combobox", { name: "Columns" }), name);
  await editor.getByRole("textbox", { name: "Only the rows where" }).fill("__proto__ < 5");
  await editor.getByLabel("Name").fill(markup);
  await expect(editor).toContainText("4 of 5 rows fail.");
  await expectPlain(editor.getByRole("cell", { name: markup }).first());
  await button(page, "Save rule").click();
  await expectPlain(ruleRow(page, markup));
  await button(page, `More for ${markup}`).click();
  await page.getByRole("menuitem", { name: "Copy to a library" }).click();
  await button(page, "Add and copy").click();
  await expect(page.getByText(`Copied “${markup}”`)).toBeVisible();
  await button(page, "Apply a library").click();
  await expect(page.getByLabel("Column for constructor")).toHaveValue("constructor");
  await button(page, "Apply").click();
  await expect(ruleRow(page, `${markup}: ${markup}`)).toContainText("Failed");
});
