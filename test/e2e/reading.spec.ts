import { isoDate } from "../../shared/parse/calendar.ts";
import { expect, test } from "./support/fixtures.ts";
import {
  button,
  check,
  detail,
  dialog,
  drop,
  expectAccessible,
  findings,
  grid,
  openTab,
  runs,
} from "./support/window.ts";

const FRUIT = ["Apples", "Pears", "Plums", "Figs", "Limes", "Dates", "Kiwis", "Melons"];
const stock = (shift: number) =>
  [
    "Stock of the northern depot",
    "",
    "item,crates,kilos",
    ...FRUIT.map((item, at) => `${item},${10 + shift + at},${100 + 7 * at}`),
    `Total,${108 + 8 * shift},996`,
    "",
  ].join("\n");

test("skipped lines are shown, overruled, remembered and taken back", async ({ page }) => {
  await page.goto("/");
  await check(page, { "stock_2026-01.csv": stock(0) });
  const strip = page.getByRole("group", { name: "Read as" });
  const openSkipped = () => button(strip, /skipped$/).click();
  const skipped = (text: string) =>
    page.getByRole("table", { name: "Skipped lines" }).getByRole("row").filter({ hasText: text });
  await expect(strip).toContainText("8 rows");

  await openSkipped();
  await expect(skipped("Total | 108 | 996")).toContainText("Row of totals");
  await button(skipped("Total | 108"), "This is data").click();
  await expect(strip).toContainText("9 rows");

  await openTab(page, "Data");
  await grid(page).getByRole("gridcell", { name: "Melons" }).click();
  await button(page, "This is a total").click();
  await expect(strip).toContainText("8 rows");

  await check(page, { "stock_2026-02.csv": stock(1) });
  await openSkipped();
  await expect(skipped("Melons")).toContainText("Marked as no data");
  await expect(skipped("Total")).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Take back: “Melons” is no data").click();
  await expect(strip).toContainText("9 rows");

  await openSkipped();
  await button(skipped("northern depot"), "The header is here").click();
  await expect(strip).toContainText("header on line 1");
  await openSkipped();
  await button(page, "Take back: The header is on line 1").click();
  await button(strip, /^Read as/).click();
  await expect(strip).toContainText("header on line 3");
});

test("the null token, the quoting and the code page can be corrected", async ({ page }) => {
  const rows = FRUIT.map((item, at) => `${item},${at % 3 ? at : "NA"},${at % 4 ? "red" : "NA"}`);
  await page.goto("/");
  await check(page, { "fruit.csv": ["item,crates,colour", ...rows].join("\n") });
  const strip = page.getByRole("group", { name: "Read as" });
  async function correct(from: string, to: string | RegExp, shown: string) {
    await button(strip, from).click();
    await button(dialog(page), to).hover();
    await expect(page.getByRole("table", { name: "Preview" })).toBeVisible();
    await button(dialog(page), to).click();
    await expect(button(strip, shown)).toBeVisible();
  }
  await button(strip, /^Read as/).click();
  await correct("“NA” for no value", "No null token", "no null token");
  await button(strip, "no null token").click();
  await page.getByLabel("Another text for no value").fill("red");
  await page.keyboard.press("Enter");
  await correct("“red” for no value", "As the file suggests", "“NA” for no value");
  await correct("double quotes", "Single quotes, backslash escapes", "single quotes, backslash escapes");
  await correct("UTF-8", /^Windows-1253/, "Windows-1253");

  await openTab(page, "Settings");
  await page.getByRole("combobox", { name: "The quote around a field" }).selectOption("No quote");
  await button(page, "Apply").click();
  await expect(button(strip, /^no quotes/)).toBeVisible();
});

test("files without dates are checked in the order that the user gives", async ({ page }) => {
  await page.goto("/");
  await drop(page, { "stock_1.csv": stock(0), "stock_2.csv": stock(1), "stock_3.csv": stock(2) });
  await button(page, "Move stock_1.csv down").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(dialog(page).getByRole("listitem")).toHaveText([/stock_2/, /stock_3/, /stock_1/]);
  await expectAccessible(page);
  await button(page, "Check in this order").click();
  await expect(page.getByText("Checked 3 files")).toBeVisible();
  await expect(page.getByRole("group", { name: "Read as" })).toContainText("stock_1.csv");
  await expect(runs(page)).toHaveCount(3);
});

test("another file for a date that has one is asked about", async ({ page }) => {
  await page.goto("/");
  await check(page, { "stock_2026-01-06.csv": stock(0) });
  await drop(page, { "06.01.2026 stock.csv": stock(1) });
  await expect(dialog(page)).toContainText("Does this file replace");
  await button(page, "It is a correction").click();
  await expect(page.getByRole("group", { name: "Read as" })).toContainText("06.01.2026 stock.csv");
});

test("findings about the file show their way out, and offer no rule", async ({ page }) => {
  const lines = (line: (item: string, at: number) => string) => FRUIT.map(line).join("\n");
  const days = Array.from(
    { length: 90 },
    (_, day) => `${isoDate(Date.UTC(2026, 0, 1 + day))},${20 + (day % 7)}`,
  );
  const cases = [
    {
      file: {
        "two.csv": `${lines((item, at) => `${item},${at}`)}\n\nitem,crates,kilos\n${lines((item, at) => `${item},${at},9${at}`)}\n${lines((item, at) => `Red ${item},${at},8${at}`)}`,
      },
      headline: "above the table look like records",
      sign: button(detail(page), "This is data").first(),
    },
    {
      file: { "daily.csv": ["day,degrees", ...days.toSpliced(40, 1)].join("\n") },
      headline: "1 day is missing",
      sign: detail(page).getByText("2026-02-11").first(),
    },
  ];
  await page.goto("/");
  for (const { file, headline, sign } of cases) {
    await check(page, file);
    await findings(page).filter({ hasText: headline }).click();
    await expect(sign).toBeVisible();
    await expect(button(page, "Make this a rule")).toBeHidden();
  }
});
