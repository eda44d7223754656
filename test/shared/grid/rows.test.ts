import { expect, test } from "vitest";
import { open } from "../../../shared/check/services.ts";
import { tableWriterFor } from "../../../shared/export/table.ts";
import { differences } from "../../../shared/grid/differences.ts";
import { Rows } from "../../../shared/grid/rows.ts";
import { csv, engineNamed, fileOf, servicesOf, times } from "../../support/check.ts";

const ALL = { top: 0, bottom: 1000, left: 0, right: 10 };

async function rowsOf(content: string) {
  const { table } = await open(fileOf(content), {}, servicesOf());
  return new Rows({ table, flags: new Map() }, engineNamed());
}

test("a view is saved in its order, without formulas", async () => {
  const rows = await rowsOf(csv("n,k", [1, "=1+1"], [2, "a,b"]));
  const view = { filters: [], sort: { column: 0, isDescending: true } };
  const saved = await tableWriterFor("view.csv")(rows.flaggedTable.table, await rows.inView(view));
  expect(await saved.text()).toBe(`n,k\r\n2,"a,b"\r\n1,'=1+1\r\n`);
});

test.each([false, true])(
  "sorts numbers by value, with invalid and null last (descending: %s)",
  async (isDescending) => {
    const numbers = times(20, (at) => String(5 * at));
    const rows = await rowsOf(csv("n,k", ["many", "a"], [null, "a"], ...numbers.map((n) => [n, "a"])));
    const page = await rows.page({ filters: [], sort: { column: 0, isDescending } }, ALL, []);
    expect(page.map(({ cells }) => cells[0].text)).toEqual([
      ...(isDescending ? numbers.toReversed() : numbers),
      "many",
      null,
    ]);
  },
);

test("a facet counts under the other filters, but not under its own", async () => {
  const rows = await rowsOf(csv("fruit,n", "pear,1", "pear,2", "plum,2", "fig,9"));
  const filters = [
    { kind: "values", column: 0, values: ["plum"] },
    { kind: "range", column: 1, max: 2 },
  ];
  expect(await rows.count({ filters })).toBe(1);
  expect(rows.facet({ filters }, 0, "").values).toEqual([
    { text: "pear", rows: 2 },
    { text: "plum", rows: 1 },
  ]);
});

test("copies what a spreadsheet pastes cell for cell, and never a formula", async () => {
  const rows = await rowsOf(csv("a,b", ["=1+1", -4.5], ['say "hi"\nthere', "@cmd"]));
  expect(await rows.copy({ filters: [] }, ALL)).toBe(`'=1+1\t-4.5\n"say ""hi""\nthere"\t'@cmd`);
});

test.each([
  ["Johhnn Doe", "John Doe", "Joh[h]n[n] Doe"],
  ["John Doe", "Johnny Doe", "John Doe"],
  ["a😀b c", "a😁b c", "a[😀]b c"],
  ["Milo Fern", "Kit Gorse", "[Milo Fern]"],
])("marks where %s differs from %s", (text, other, marked) => {
  expect(
    differences(text, other)
      .map((part) => (part.isDifferent ? `[${part.text}]` : part.text))
      .join(""),
  ).toBe(marked);
});
