import { expect, test } from "./support/fixtures.ts";
import { DEPOTS, LIGHT, PARCELS } from "./support/tables.ts";
import {
  addTo,
  button,
  check,
  choose,
  dialog,
  holdWorker,
  importPlan,
  openDataset,
  openTab,
  pick,
  ruleRow,
  runs,
  startRule,
  title,
} from "./support/window.ts";

const outOfDate = (page) => page.getByText("This run was checked with other settings");

test.beforeEach(async ({ page }) => {
  await page.goto("/");
  await check(page, { "parcels_2026-01-05.csv": PARCELS });
  await openTab(page, "Rules");
});

test("changes made while the last is still being checked are all kept", async ({ page }) => {
  await openTab(page, "Settings");
  const letGo = await holdWorker(page);
  const layers = ["Shapes", "Outliers", "Patterns"].map((name) => page.getByRole("region", { name }));
  for (const layer of layers) {
    await layer.getByText("Off", { exact: true }).click();
    await button(layer, "Apply").click();
    await expect(button(layer, "Apply")).toHaveCount(0);
  }
  await letGo();
  for (const layer of layers) await expect(layer).toContainText(/In this run:.*off/i);
  await expect(outOfDate(page)).toHaveCount(0);
});

test("without its file, a changed run says so until it is checked again", async ({ page }) => {
  const known = { name: "Known", type: "existsIn", columns: ["class"], reference: "classes" };
  await importPlan(page, { rules: [known] });
  await pick(page, button(page, "Add a file"), "classes.csv", "class\na\nb\n");
  await expect(ruleRow(page, "Known")).toContainText("Failed");
  await page.reload();
  await openTab(page, "Rules");
  await pick(page, button(page, "Replace"), "classes.csv", "class\na\nb\nc\n");
  await expect(ruleRow(page, "Known")).toContainText("Not checked");
  await page.reload();
  await expect(outOfDate(page)).toBeVisible();
  await pick(page, button(page, "Locate file"), "parcels_2026-01-05.csv", PARCELS);
  await openTab(page, "Rules");
  await expect(button(page, "Check again")).toBeVisible();
  await expect(ruleRow(page, "Known")).toContainText("Not checked");
  await button(page, "Check again").click();
  await expect(ruleRow(page, "Known")).toContainText("Passed");
  await expect(outOfDate(page)).toHaveCount(0);
});

test("an older run is not checked again unasked", async ({ page }) => {
  await check(page, { "parcels_2026-01-06.csv": PARCELS.replace("P100", "P099") });
  await importPlan(page, { rules: [LIGHT] });
  await expect(ruleRow(page, "Light")).toContainText("Failed");
  await page.getByRole("combobox", { name: "Run", exact: true }).selectOption({ index: 1 });
  await openTab(page, "Data");
  await expect(page.getByRole("gridcell", { name: "P100" })).toBeVisible();
  await expect(outOfDate(page)).toBeVisible();
  await openTab(page, "Rules");
  await expect(button(page, /^Adopt all/)).toBeVisible();
  await expect(ruleRow(page, "Light")).toContainText("Not checked");
});

test("a half-written rule and unapplied settings wait in their own dataset", async ({ page }) => {
  const editor = await startRule(page, "at most");
  await editor.getByLabel("Highest").fill("77");
  await openTab(page, "Settings");
  await page.getByLabel("Pass mark").fill("42");
  await check(page, { "depots.csv": DEPOTS });
  await openTab(page, "Rules");
  await expect(button(page, "Add rule")).toBeVisible();
  await openTab(page, "Settings");
  await expect(page.getByLabel("Pass mark")).toHaveValue("");

  await openDataset(page, "parcels");
  await expect(page.getByLabel("Pass mark")).toHaveValue("42");
  await openTab(page, "SQL");
  await button(page, "Save as rule").click();
  await expect(dialog(page)).toContainText("Discard the rule");
  await button(dialog(page), "Cancel").click();
  await openTab(page, "Rules");
  await expect(editor.getByLabel("Highest")).toHaveValue("77");
});

test("a list keeps a value typed without Enter, and splits a pasted one", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const editor = await startRule(page, "Is one of");
  const values = editor.getByRole("group", { name: "Parameters" }).getByRole("combobox").first();
  await editor.getByRole("combobox", { name: "Column" }).selectOption("class");
  await page.evaluate(() => navigator.clipboard.writeText("a, b, x"));
  await values.press("ControlOrMeta+v");
  await expect(button(editor, /^Remove/)).toHaveCount(3);
  await expect(editor).toContainText("3 of 60 rows fail");
  await values.pressSequentially("c");
  // While the list is open, the rest of the page has no roles.
  await page.getByText("Save rule").click();
  await expect(ruleRow(page, "“c”")).toContainText("Passed");
});

test("each script rule has its own script, which a library's copy brings along", async ({ page }) => {
  const write = async (name: string, column: string, code: string) => {
    const editor = await startRule(page, "JavaScript");
    await addTo(editor.getByRole("combobox", { name: "Columns" }), column);
    await expect(editor.getByRole("textbox", { name: "JavaScript" })).toContainText("value.trim()");
    await expect(editor.getByLabel("Id", { exact: true })).toHaveCount(0);
    await editor.getByRole("textbox", { name: "JavaScript" }).fill(code);
    await editor.getByRole("textbox", { name: "Name" }).last().fill(name);
    await button(page, "Save rule").click();
  };
  await write("No c", "class", "function isValid(value) { return value !== 'c'; }");
  await write("Coded", "parcel", "function isValid2(value) { return value[0] === 'P'; }");
  await expect(ruleRow(page, "Coded")).toContainText("Passed");
  await expect(ruleRow(page, "No c")).toContainText("Failed");
  await button(page, "Edit No c").click();
  await expect(page.getByRole("textbox", { name: "JavaScript" })).toHaveText([/!== 'c'/]);
  await button(page, "Cancel").last().click();

  const scripts = [
    { code: "function isValid() { return true; }", functions: [{ name: "isValid", returns: "boolean" }] },
  ];
  await button(page, "Libraries").click();
  await pick(
    page,
    button(page, "Import a library"),
    "post.json",
    JSON.stringify({ groups: [{ name: "Mail", scripts }] }),
  );
  await openDataset(page, "parcels");
  await choose(page, "More for No c", "Copy to a library");
  await button(page, "Add and copy").click();
  await expect(page.getByText("Copied “No c”")).toBeVisible();
  await button(page, "Apply a library").click();
  await button(dialog(page), "Apply").click();
  await expect(ruleRow(page, "Mail: No c")).toContainText("Failed");
});

test("a group applied in part follows renamed and added rules, and asks before losing a placeholder", async ({
  page,
}) => {
  const group = {
    name: "Mail",
    placeholders: { kilos: "integer" },
    rules: [LIGHT, { ...LIGHT, name: "Tiny", value: 1 }],
  };
  await button(page, "Libraries").click();
  await pick(page, button(page, "Import a library"), "post.json", JSON.stringify({ groups: [group] }));
  await expect(button(page, "Edit Light")).toBeVisible();
  await openDataset(page, "parcels");
  await button(page, "Apply a library").click();
  await dialog(page).getByLabel("Tiny").uncheck();
  await button(dialog(page), "Apply").click();
  await expect(ruleRow(page, "Mail:")).toHaveText([/Failed.*Mail: Light/]);

  await button(page, "Libraries").click();
  await button(page, "Edit Light").click();
  await page.getByLabel("Name").fill("Portable");
  await button(page, "Save rule").click();
  await choose(page, "More for Portable", "Copy to a group");
  await button(dialog(page), "Copy").click();
  await expect(button(page, "Edit Portable 2")).toBeVisible();
  await button(page, "Edit group").click();
  await button(dialog(page), "Remove kilos").click();
  await button(dialog(page), "Save group").click();
  await expect(dialog(page)).toContainText("“Portable” uses “kilos”");
  await button(dialog(page), "Cancel").click();

  await openDataset(page, "parcels");
  await button(page, "Check again").click();
  await expect(ruleRow(page, "Mail:")).toHaveText([/Failed.*Portable/, /Failed.*Portable 2/]);
});

test.describe("with a second tab", () => {
  const secondTab = async (context) => {
    const other = await context.newPage();
    await other.goto("/");
    return other;
  };

  test("a dataset deleted there takes no draft elsewhere, and no undo brings it back", async ({
    page,
    context,
  }) => {
    await check(page, { "depots.csv": DEPOTS });
    await openDataset(page, "parcels");
    await importPlan(page, { rules: [LIGHT] });
    const editor = await startRule(page, "at most");
    const other = await secondTab(context);
    await openDataset(other, "parcels");
    await choose(other, "Run actions", "Delete this dataset");
    await button(dialog(other), "Delete").click();

    await expect(title(page)).toHaveText("depots");
    await openTab(page, "Rules");
    await expect(page.getByText("No rules yet")).toBeVisible();
    await expect(editor).toHaveCount(0);
    await page.keyboard.press("ControlOrMeta+z");
    await button(dialog(page), "Undo").click();
    await expect(page.getByRole("alert")).toContainText("cannot be undone");
    await expect(button(page, "parcels")).toHaveCount(0);
  });

  test("a deletion asks again if it has come to take more", async ({ page, context }) => {
    await choose(page, "Run actions", "Delete this dataset");
    await expect(dialog(page)).toContainText("1 run");
    const other = await secondTab(context);
    await check(other, { "parcels_2026-01-06.csv": PARCELS, "parcels_2026-01-07.csv": PARCELS });
    await button(dialog(page), "Delete").click();
    await expect(dialog(page)).toContainText("3 runs");
    await button(dialog(page), "Cancel").click();
    await expect(runs(page)).toHaveCount(3);
  });
});
