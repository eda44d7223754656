import { expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";

const PORTS = ["Rotterdam", "Singapore", "Valparaiso", "Marseille", "Hamburg", "Felixstowe"];
const SLIPS = PORTS.flatMap((port) => [1, 3, 4, 5].map((at) => port.slice(0, at) + port.slice(at + 1)));

/** The words of a column are mended only in a table that is full of typos, which the ports make it. */
async function findingsIn(cells: unknown[], slips = SLIPS) {
  const table = csv("row,value,port", ...cells.map((cell, at) => [at + 1, cell, slips[at] ?? PORTS[at % 6]]));
  return (await checkFile(table, { plan: only({ values: { columns: ["value"] } }) })).findings;
}

const FINISHES = "Copper Walnut Marble Velvet Bamboo Granite Leather Crystal Wicker Bronze Pine Linen".split(
  " ",
);
const PIECES = "Table Mirror Cabinet Basket Lantern Drawer Bench Shelf Cradle Screen Stool Trunk".split(" ");
/** No name repeats, so only its words can show a slip. Every word is used twelve times. */
const PRODUCTS = FINISHES.flatMap((finish) => PIECES.map((piece) => `${finish} ${piece}`));
const SWAPS = {
  "Cpoper Table": "Copper Table",
  "Wlanut Mirror": "Walnut Mirror",
  "Mabrle Cabinet": "Marble Cabinet",
  "Vevlet Basket": "Velvet Basket",
  "Bmaboo Lantern": "Bamboo Lantern",
  "Grainte Drawer": "Granite Drawer",
  "Laether Bench": "Leather Bench",
  "Crsytal Shelf": "Crystal Shelf",
};
const MISTYPED = [...PRODUCTS, ...Object.keys(SWAPS)];
const SWAPPED_ROWS = times(8, (at) => 145 + at);
const MORE_LANTERNS = times(10, (at) => `Lantern ${"BCDFGHJKLM"[at]}`);

test("mends the words of names where eight have swapped letters", async () => {
  expect(await findingsIn(MISTYPED)).toMatchObject([
    { kind: "variant", flagged: SWAPPED_ROWS, suggestions: Object.values(SWAPS) },
  ]);
});

test("mends the words of prose too", async () => {
  const notes = MISTYPED.map((product) => `They sent the ${product} back today`);
  expect(await findingsIn(notes)).toMatchObject([{ kind: "variant", flagged: SWAPPED_ROWS }]);
});

const MORE_CRYSTAL = times(10, (at) => `Crystal ${"BCDFGHJKLM"[at]}`);

test("in a sound table flags only a long word beside a far commoner one, and suggests nothing", async () => {
  expect(await findingsIn([...MISTYPED, ...MORE_CRYSTAL], [])).toMatchObject([
    { kind: "variant", flagged: [152], suggestions: [undefined] },
  ]);
});

test("in a sound table does not take seven swaps for a mistyped column", async () => {
  expect(await findingsIn([...PRODUCTS, ...Object.keys(SWAPS).slice(1), ...MORE_CRYSTAL], [])).toEqual([]);
});

test("leaves swaps alone where established words have swapped twins too", async () => {
  const twins = [
    "Cradel",
    "Tabel",
    "Wickre",
    "Lanetrn",
    "Bronez",
    "Screne",
    "Stolo",
    "Trukn",
    "Linne",
    "Pien",
  ];
  const names = twins.flatMap((twin) => times(4, (at) => `${twin} ${"BCDF"[at]}`));
  const singles = times(40, (at) => `Table ${"BCDFGHJK"[at % 8].repeat(2)}${"vwxyz"[at % 5].repeat(3)}`);
  expect(await findingsIn([...MISTYPED, ...names, ...singles])).toEqual([]);
});

test("leaves swaps alone where letters further apart change places as often", async () => {
  const names = [
    "Cepper",
    "Wanlut",
    "Mbrale",
    "Vvleet",
    "Bbmaoo",
    "Gnarite",
    "Ltaeher",
    "Csyrtal",
    "Wkcier",
    "Bnorze",
  ];
  expect(await findingsIn([...MISTYPED, ...names.map((name) => `${name} Stool`)])).toEqual([]);
});

test.each([
  ["a dropped letter", "Wicker Cabnet", "Wicker Cabinet"],
  ["an added letter", "Wicker Mirrror", "Wicker Mirror"],
  ["a dropped letter in a short word that is far commoner", "Wicker Trnk", "Wicker Trunk"],
  ["a wrong letter in a long word that is far commoner", "Wicker Lamtern", "Wicker Lantern"],
  ["a small letter among capitals", "Wicker XLqR", "Wicker XLR"],
  ["a small letter before a capital", "Wicker qHamper", "Wicker Hamper"],
  ["stray signs at the end", "Wicker Stool#?", "Wicker Stool"],
  ["a space typed late", "WickerS tool", "Wicker Stool"],
  ["a space typed early", "Wicke rStool", "Wicker Stool"],
  ["a lost space in a pair of words that recurs", "CopperMirror", "Copper Mirror"],
])("in a mistyped column, mends %s", async (_, typed, meant) => {
  expect(await findingsIn([...MISTYPED, typed, ...MORE_LANTERNS, "Tall Copper Mirror"])).toMatchObject([
    { kind: "variant", flagged: [...SWAPPED_ROWS, 153], suggestions: [...Object.values(SWAPS), meant] },
  ]);
});

test.each([
  ["a plural", ["Wicker Baskets"]],
  ["a wrong letter in a short word", ["Wicker Truck", ...times(10, (at) => `Trunk ${"BCDFGHJKLM"[at]}`)]],
  ["a wrong letter in a word that is not far commoner", ["Wicker Cabinot"]],
  ["a short word a letter away from one that is hardly commoner", ["Oak Chest", "Elm Chest", "Ash Cest"]],
  ["a slip that recurs", ["Wicker Cabnet", "Bronze Cabnet"]],
  ["a Scottish name in capitals", ["McLEOD Stool"]],
  ["a single sign at the end", ["Wicker Stool?"]],
  ["two words run together that are seldom a pair", ["BronzeStool"]],
])("even in a mistyped column, lets pass %s", async (_, names) => {
  expect(await findingsIn([...MISTYPED, ...names])).toMatchObject([{ flagged: SWAPPED_ROWS }]);
});
