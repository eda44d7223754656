import { expect, it } from "vitest";
import { bandsOf } from "../../../shared/export/html/bands.ts";
import { pageOf } from "../../../shared/export/html/page.ts";
import { table } from "../../../shared/export/html/table.ts";
import { markup } from "../../../shared/export/markup.ts";

it("spreads a wide table's columns evenly over the fewest bands, each with the keys", () => {
  expect(bandsOf([5, 5, 20, 20, 20, 20], 2)).toEqual([[0, 1, 2, 3, 4, 5]]);
  expect(bandsOf([5, 5, 18, 18, 18, 18, 18, 18], 2)).toEqual([
    [0, 1, 2, 3, 4],
    [0, 1, 5, 6, 7],
  ]);
});

it("loses no column that is wider than the page, or that is the only one", () => {
  expect(bandsOf([5, 200, 5], 1)).toEqual([
    [0, 1],
    [0, 2],
  ]);
  expect(bandsOf([5], 1)).toEqual([[0]]);
});

it("writes a table once if it suits both screen and paper", () => {
  const cells = [1, markup`<b>Oslo</b>`];
  expect(table(["Line", "town"], [{ cells, inFull: cells }]).text.match(/<table/g)).toHaveLength(1);
});

it("leaves a row out of a later band to which it has nothing to add", () => {
  const wide = Array.from({ length: 6 }, () => "1".repeat(24));
  const { text } = table(
    ["Column", ..."abcdef"],
    [{ cells: ["amount", ...wide] }, { cells: ["town", "text"] }],
  );
  const paper = text.slice(text.indexOf('class="paper"'));
  expect(paper.match(/amount|town/g)).toEqual(["amount", "town", "amount"]);
});

it("lets a web address break on paper, but not a number", () => {
  const { text } = table(
    ["site", "x"],
    [{ cells: ["https://example.org/a/long/path", "0.47046279750000003"] }],
  );
  expect([...text.matchAll(/<td class="(.*?)"/g)].map(([, classes]) => classes)).toEqual(["long", ""]);
});

it("keeps a hostile title inside its string at the foot of the page", async () => {
  const page = await pageOf('é"}</style>\\\n', markup``).text();
  expect(page).toContain(String.raw`content: "é\22 \7d \3c \2f style\3e \5c \a ";`);
});
