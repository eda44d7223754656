import { expect, test } from "./support/fixtures.ts";
import {
  button,
  check,
  detail,
  dialog,
  expectAccessible,
  findings,
  grid,
  notes,
  openTab,
  pick,
  ruleRow,
  unfoldNotes,
} from "./support/window.ts";

/** A fault (a formula's error), housekeeping (a stray space) and a note (the sums could have either decimal mark). */
const MEMBERS = [
  "member,town,postcode,year,fee,sum",
  ...Array.from({ length: 60 }, (_, row) =>
    [
      `M${100 + row}`,
      row === 3 ? "Northby " : ["Northby", "Southby", "Eastby"][row % 3],
      10115 + ((row * 7) % 11) * 101,
      2019 + (row % 7),
      row === 5 ? "#REF!" : 990 + ((row * 13) % 20),
      `"${1 + (row % 4)},${101 + ((row * 37) % 800)}"`,
    ].join(),
  ),
].join("\n");

test.beforeEach(async ({ page }) => {
  await page.goto("/");
  await check(page, { "members.csv": MEMBERS });
});

test("faults come first, housekeeping next, and notes are folded away", async ({ page }) => {
  await expect(findings(page)).toHaveText([/error of a formula/, /Housekeeping/]);
  await expect(page.getByRole("tab", { name: "Findings" })).toHaveText("Findings 2");
  await expect(detail(page)).toContainText("#REF!");
  await expect(button(page, "Make this a rule")).toBeHidden();

  await findings(page).last().click();
  await expect(page.getByRole("table", { name: "Affected rows" })).toContainText("safe");
  await expect(button(page, "Make this a rule")).toBeVisible();

  await expect(notes(page)).toBeHidden();
  await unfoldNotes(page);
  await notes(page).click();
  await expect(detail(page)).toContainText("costs no points");
  await expectAccessible(page);

  await openTab(page, "Data");
  await expect(grid(page).locator(".cell.flagged")).toHaveCount(2);
});

test("numbers keep their commas, and years and postcodes get none", async ({ page }) => {
  await openTab(page, "Columns");
  await expect(button(page, /^year/)).toContainText("2019 to 2025");
  await expect(button(page, /^postcode postcode/)).toContainText("10115 to 11125");

  await openTab(page, "Data");
  await grid(page).getByRole("columnheader", { name: "fee" }).getByText("fee").click();
  await dialog(page).getByLabel("From").pressSequentially("1000,50");
  await expect(page.getByText("fee from 1,000.5")).toBeVisible();
});

test("a Griffin job's completeness expr can mark the good rows", async ({ page }) => {
  const job = {
    name: "members",
    "data.sources": [{ name: "members", connector: { type: "file", config: { paths: ["members.csv"] } } }],
    measures: [
      {
        name: "Has a town",
        type: "completeness",
        "data.source": "members",
        config: { expr: "town is not null" },
      },
    ],
  };
  await openTab(page, "Rules");
  await pick(page, button(page, "Import a contract"), "job.json", JSON.stringify(job));
  await dialog(page).getByText("The good rows").click();
  await button(dialog(page), "Import").click();
  await expect(ruleRow(page, "Has a town")).toContainText("Passed");
});
