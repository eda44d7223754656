import { gzipSync } from "node:zlib";
import { tableFromArrays } from "apache-arrow";
import { parquet, workbook } from "../support/formats.ts";
import { expect, test } from "./support/fixtures.ts";
import { button, check, grid, openTab } from "./support/window.ts";

// Each file names a column after itself, so that none is taken for another's next delivery.
const rowsOf = (name: string) => [
  [name, "count"],
  ["Café", 3],
  ["Thé", 4],
];
const csvOf = (name: string, delimiter = ",") =>
  rowsOf(name)
    .map((cells) => `${cells.join(delimiter)}\n`)
    .join("");
const recordsOf = (name: string) =>
  rowsOf(name)
    .slice(1)
    .map(([item, count]) => ({ [name]: item, count }));

const FILES = [
  ["western.csv", "Windows-1252", Buffer.from(csvOf("western", ";"), "latin1")],
  ["wide.tsv", "UTF-16LE", Buffer.from(`\uFEFF${csvOf("wide", "\t")}`, "utf16le")],
  ["packed.csv.gz", "CSV", gzipSync(csvOf("packed"))],
  ["records.json", "JSON", JSON.stringify(recordsOf("records"))],
  [
    "lines.jsonl",
    "JSON Lines",
    recordsOf("lines")
      .map((record) => JSON.stringify(record))
      .join("\n"),
  ],
  [
    "columns.parquet",
    "Parquet",
    parquet(tableFromArrays({ columns: ["Café", "Thé"], count: Int32Array.of(3, 4) })),
  ],
  ["old.xls", "Excel 97–2003", workbook({ Data: rowsOf("old") }, { bookType: "xls" })],
  ["open.ods", "OpenDocument", workbook({ Data: rowsOf("open") }, { bookType: "ods" })],
  ["book.xlsx", "Excel", workbook({ Stock: rowsOf("book") })],
] as const;

test("the window reads every format", async ({ page }) => {
  const strip = page.getByRole("group", { name: "Read as" });
  await page.goto("/");
  for (const [name, reading, content] of FILES) {
    await check(page, { [name]: content });
    await button(strip, /^Read as/).click();
    await expect(strip).toContainText(reading);
    await openTab(page, "Data");
    await expect(grid(page).locator("[role=gridcell][id]")).toHaveText(["Café", "3", "Thé", "4"]);
  }
});
