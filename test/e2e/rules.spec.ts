import { spawnSync } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { RULE_TYPES } from "../../shared/rules/catalogue/index.ts";
import { dist } from "./support/dist.ts";
import { expect, test } from "./support/fixtures.ts";
import { orders } from "./support/orders.ts";
import {
  addTo,
  button,
  check,
  choose,
  detail,
  findings,
  notes,
  openTab,
  pick,
  ruleRow,
  saved,
  savedBytes,
  startRule,
  unfoldNotes,
} from "./support/window.ts";

test("rules are written, tried and kept, and their plan runs on the command line", async ({ page }, info) => {
  const editor = page.getByRole("region", { name: "Rule editor" });
  const save = async (name: string) => {
    await editor.getByRole("textbox", { name: "Name" }).last().fill(name);
    await button(page, "Save rule").click();
    await expect(ruleRow(page, name)).toBeVisible();
  };
  await page.goto("/");
  await check(page, { "orders_2026-03.csv": orders(1, 2000, { isFaulty: true }) });

  await test.step("a finding becomes a rule, which can be duplicated, deleted and brought back", async () => {
    await unfoldNotes(page);
    await notes(page).filter({ hasText: "Shapes" }).click();
    await button(page, "Make this a rule").click();
    await expect(editor).toContainText("1 of 2,000 rows fails.");
    await expect(editor.getByRole("rowheader")).toHaveText("12");
    await save("Phone");
    await choose(page, "More for Phone", "Duplicate");
    await editor.getByLabel("Percent of rows").fill("99");
    await expect(editor).toContainText("within the share allowed");
    await button(page, "Save rule").click();
    await choose(page, "More for Phone 2", "Delete");
    await expect(page.getByText("Deleted the rule")).toBeVisible();
    await expect(ruleRow(page, "Phone")).toHaveCount(1);
    await button(page, "Undo").click();
    await expect(ruleRow(page, "Phone")).toHaveText([/^\s*Failed/, /^\s*Passed/]);
  });

  await test.step("SQL completes columns and marks mistakes", async () => {
    await startRule(page, "General Expression");
    const code = editor.getByRole("textbox", { name: "This must be TRUE" });
    await code.fill("1 < amonut");
    await expect(code.locator(".cm-lintRange-error")).toHaveText("amonut");
    await expect(editor).toContainText("did you mean “amount”?");
    await code.clear();
    await code.pressSequentially("100 > amo");
    await editor.getByRole("option", { name: "amount" }).click();
    await expect(editor).toContainText("1 of 2,000 rows fails.");
    await save("Modest");
  });

  await test.step("a script runs, and one that does not parse is marked", async () => {
    await startRule(page, "JavaScript");
    await addTo(editor.getByRole("combobox", { name: "Columns" }), "id");
    const code = editor.getByRole("textbox", { name: "JavaScript" });
    await code.fill("function isValid(id) { return id id; }");
    await expect(code.locator(".cm-lintRange-error").first()).toBeVisible();
    await expect(editor).toContainText("does not parse");
    await code.fill("function isValid(id) { return !id.endsWith('00'); }");
    await expect(editor).toContainText("20 of 2,000 rows fail.");
    await save("No round ids");
    await expect(page.getByText("isValid(value: text): boolean")).toBeVisible();
  });

  await test.step("a reference file outlasts the window, and can be replaced with undo", async () => {
    await startRule(page, "lookup");
    await expect(editor).toContainText("Still to fill in.");
    await expect(editor.getByRole("alert"), "an untouched form has no mistakes").toHaveCount(0);
    await addTo(editor.getByRole("combobox", { name: "Columns", exact: true }), "zip");
    await pick(page, button(editor, "Add a file"), "zips.csv", "code,region\nN1,a\nS2,a\nE3,b\n");
    await expect(editor).toContainText("has no column “zip”");
    await addTo(editor.getByRole("combobox", { name: "Its columns" }), "code");
    await expect(editor).toContainText(/[45]\d\d of 2,000 rows fail/);
    await save("Known zip");
    // The trend below needs this run, which has the rule only once it has been checked again.
    await expect(ruleRow(page, "Known zip")).toContainText("Failed");
    await page.reload();
    await check(page, { "orders_2026-04.csv": orders(2, 2000) });
    await findings(page).filter({ hasText: "Known zip" }).click();
    await expect(detail(page)).toContainText("“W4”");
    await expect(
      detail(page).getByRole("img", { name: "Chart: Failures of Known zip" }).locator("svg"),
    ).toBeVisible();
    await openTab(page, "Rules");
    await pick(page, button(page, "Replace"), "zips.csv", "code,region\nN1,a\nS2,a\nE3,b\nW4,b\n");
    await expect(ruleRow(page, "Known zip")).toContainText("Passed");
    await button(page, "Undo").click();
    await expect(ruleRow(page, "Known zip")).toContainText("Failed");
  });

  await test.step("suggestions are adopted one by one, or all at once", async () => {
    const suggestions = page.getByRole("region", { name: "Suggestions" });
    await button(suggestions, /^Adopt/)
      .first()
      .click();
    await expect(ruleRow(page, "Suggested")).toHaveCount(1);
    await button(suggestions, /^Adopt all/).click();
    await expect(ruleRow(page, "Suggested").nth(1)).toContainText("Passed");
    await expect(suggestions).toContainText("nothing more");
    await page.getByLabel("Find a rule").fill("known ZIP");
    await expect(ruleRow(page, "Suggested")).toHaveCount(0);
  });

  await test.step("the command line finds the same with the exported plan", async () => {
    const failed = await button(ruleRow(page, "Known zip"), /show the finding/).innerText();
    await openTab(page, "Settings");
    const files = {
      ...unzipSync(await savedBytes(page, button(page, "Export plan"))),
      "orders.csv": orders(2, 2000),
    };
    const cwd = info.outputPath("unpacked");
    await mkdir(cwd);
    for (const [name, content] of Object.entries(files)) await writeFile(join(cwd, name), content);
    const command = [
      join(dist, "cli/assay.js"),
      "check",
      "orders.csv",
      "--plan",
      "orders.plan.json",
      "--out",
      "report.json",
    ];
    expect(spawnSync(process.execPath, command, { cwd }).status).toBe(1);
    const { rules } = JSON.parse(await readFile(join(cwd, "report.json"), "utf8"));
    expect(rules.filter(({ status }) => status !== "passed")).toMatchObject([
      { name: "No round ids", failed: 20 },
      { name: "Known zip", failed: Number(failed) },
    ]);
  });
});

test("a library serves two datasets, and a contract adds its rules", async ({ page }) => {
  const dialog = page.getByRole("dialog");
  const group = (name: string) => page.getByRole("group", { name: `Group ${name}` });
  await page.goto("/");

  await test.step("a library is written in the window", async () => {
    await button(page, "Libraries").click();
    await addTo(page.getByLabel("Name of a new library"), "Shop");
    await button(page, "Add group").click();
    await dialog.getByLabel("Name").fill("Money");
    await addTo(dialog.getByRole("combobox", { name: "Placeholders" }), "price");
    await dialog.getByRole("combobox", { name: "price" }).selectOption("decimal");
    await button(dialog, "Save group").click();
    const editor = await startRule(page, "at most");
    await editor.getByRole("combobox", { name: "Column" }).selectOption("price");
    await editor.getByLabel("Highest").fill("100");
    await editor.getByLabel("Name").fill("Cap");
    await button(page, "Save rule").click();
    await expect(group("Money")).toContainText("“price” must be at most 100");
  });

  await test.step("each dataset maps it, by name where it can", async () => {
    const files = {
      "lamps.csv": "name,Unit Price\na,5\nb,500\nc,50\n",
      "fees.csv": "day,fee\n1,20.5\n2,30\n",
    };
    for (const [name, content] of Object.entries(files)) {
      await check(page, { [name]: content });
      await openTab(page, "Rules");
      await button(page, "Apply a library").click();
      const column = dialog.getByLabel("Column for price");
      if (name === "fees.csv") {
        await expect(button(dialog, "Apply")).toBeDisabled();
        await column.selectOption("fee");
      } else await expect(column).toHaveValue("Unit Price");
      await button(dialog, "Apply").click();
      await expect(ruleRow(page, "Money: Cap")).toContainText(name === "fees.csv" ? "Passed" : "Failed");
    }
  });

  await test.step("a change shows in both, and a library in use stays", async () => {
    await button(page, "Libraries").click();
    await button(page, "Delete Shop").click();
    await expect(page.getByRole("alert")).toContainText("is applied to “fees”");
    await button(page.getByRole("alert"), "Dismiss").click();
    await choose(page, "More for Cap", "Copy to a group");
    await button(dialog, "Copy").click();
    await button(page, "Edit Cap 2").click();
    await page.getByLabel("Highest").fill("25");
    await button(page, "Save rule").click();
    await expect(group("Money")).toContainText("at most 25");
    expect(JSON.parse(await saved(page, button(page, "Save as a file"))).groups[0].rules).toHaveLength(2);
    for (const dataset of ["lamps", "fees"]) {
      await button(page, dataset).click();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(dataset);
      await expect(ruleRow(page, "Cap 2")).toContainText("Not checked");
      await button(page, "Check again").click();
      await expect(ruleRow(page, "Cap 2")).toContainText("Failed");
    }
  });

  await test.step("a contract brings rules and tags, and lists what has no counterpart", async () => {
    const contract = `
apiVersion: v3.0.2
kind: DataContract
id: fees
tags: [finance]
schema:
  - name: fees
    properties:
      - { name: day, logicalType: integer, required: true, unique: true }
    quality:
      - { type: custom, engine: soda, name: Freshness, implementation: x }`;
    await pick(page, button(page, "Import a contract"), "fees.odcs.yaml", contract);
    await expect(page.getByRole("region", { name: "Not translated" }).getByRole("listitem")).toContainText(
      /Freshness/,
    );
    await expect(ruleRow(page, "“day”").first()).toContainText("Passed");
    await expect(ruleRow(page, "Money: Cap")).toHaveCount(2);
    await button(page, "Tags and collections").click();
    await expect(page.getByRole("group", { name: "Tag finance" })).toContainText("fees");
  });
});

test("every type of rule has a form with a field for each parameter", async ({ page }) => {
  await page.goto("/");
  await check(page, { "orders.csv": orders(1, 20) });
  await openTab(page, "Rules");
  for (const { type, title, params } of RULE_TYPES) {
    const editor = await startRule(page, type);
    await expect(editor.getByRole("heading", { level: 2 })).toHaveText(title);
    const fields = editor.getByRole("group", { name: "Parameters", exact: true }).last().locator("> .field");
    await expect(fields.filter({ has: page.locator("input, select, button, [role=textbox]") })).toHaveCount(
      Object.keys(params.shape).length,
    );
    await button(editor, "Cancel").click();
  }
});
