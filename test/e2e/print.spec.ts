import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { dist } from "./support/dist.ts";

/** A4, less the report's margins. */
const PAGE_PIXELS = 673;

test("a wide table of duplicates prints within the page, with every value in full", async ({
  page,
}, info) => {
  const names = Array.from({ length: 12 }, (_, at) => `department_${"abcdefghijkl"[at]}`);
  const cellsOf = (row: number) => names.map((name) => `Correspondence ${row} of the ${name} archive`);
  const rows = [...Array(30).keys(), 7].map(cellsOf);
  await writeFile(info.outputPath("wide.csv"), [names, ...rows].map((cells) => cells.join()).join("\n"));
  const command = [join(dist, "cli/assay.js"), "check", "wide.csv", "--out", "report.html"];
  spawnSync(process.execPath, command, { cwd: info.outputDir });
  await page.setViewportSize({ width: PAGE_PIXELS, height: 900 });
  await page.goto(pathToFileURL(info.outputPath("report.html")).href);
  const tables = page.getByRole("article").filter({ hasText: "copies" }).getByRole("table");
  await expect(tables).toHaveCount(1);
  const shown = (await tables.getByRole("columnheader").allInnerTexts()).filter((name) =>
    names.includes(name),
  );
  expect(shown.length).toBeGreaterThan(6);

  await page.emulateMedia({ media: "print" });
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PAGE_PIXELS);
  await expect(tables.getByRole("columnheader", { name: "Line" })).toHaveCount(await tables.count());
  const printed = await tables.locator("tbody tr:first-child td:not(.number)").allInnerTexts();
  expect(printed).toEqual(shown.map((name) => cellsOf(7)[names.indexOf(name)]));
});
