import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFile, csv, times } from "../../support/check.ts";

const day = (offset: number) => new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);
const dayFirst = (offset: number) => day(offset).split("-").reverse().join("/");
const monthFirst = (offset: number) => dayFirst(offset).replace(/(\d+)\/(\d+)/, "$2/$1");
const WORDS = ["Harbour", "Meadow", "Quarry", "Orchard", "Summit", "Lagoon", "Prairie"];
const word = (at: number) => WORDS[at % WORDS.length];

/** The sound cell of each kind of column, by row. */
const KINDS: Record<string, (at: number) => unknown> = {
  serial: (at) => 1000 + at,
  amount: (at) => ((at * 37.31) % 500).toFixed(2),
  commaAmount: (at) => `${at * 7},${10 + (at % 80)}`,
  money: (at) => `$${1 + (at % 9)},${100 + at}.00`,
  percent: (at) => `${at % 100}%`,
  month: (at) => 1 + (at % 12),
  year: (at) => 2015 + (at % 6),
  postcode: (at) => `0${4101 + (at % 7)}`,
  isoDate: day,
  dayFirstDate: dayFirst,
  monthFirstDate: monthFirst,
  mixedDateOrders: (at) => (at % 3 ? dayFirst : monthFirst)(at),
  moment: (at) => `${day(at)}T${10 + (at % 12)}:15:00Z`,
  time: (at) => `${10 + (at % 12)}:${10 + (at % 50)}`,
  yesNo: (at) => (at % 3 ? "yes" : "no"),
  category: word,
  code: (at) => `KT-${100 + at}`,
  mail: (at) => `clerk${at}@example.org`,
  quantity: (at) => `${1 + at} kg`,
  name: (at) => `${word(at)} ${word(Math.floor(at / 7))}`,
  prose: (at) => `We walked from the ${word(at)} to the ${word(Math.floor(at / 7))}`,
  constant: () => "same",
  empty: () => null,
};

const STRAYS = [
  ...["", " ", "N/A", "?", "twelve", "c", "CafÃ©", "\uFFFD", "\u200B", "🙂", "a\nb", '"', "[1,2]"],
  ...["0", "-0", "-999", "1e308", "-1e308", "1e-320", "99999999999999999999", "12%", "1,5", "7 kilos"],
  ...["1900-01-01", "9999-12-31", "0001-01-01", "2024-02-30", "17 May 2024", "25:61"],
];
const STRAY_DATES = ["25/03/2024", "03/25/2024", "2024/03/25", "25.03.24"];

const spoilers = fc.oneof(
  fc.constantFrom(...STRAYS, ...STRAY_DATES).map((stray) => () => stray),
  fc.constantFrom<(cell: string) => string>(
    (cell) => ` ${cell} `,
    (cell) => cell.toUpperCase(),
    (cell) => cell.slice(1),
    (cell) => cell.slice(0, -1),
    (cell) => cell.replace(/(.)(.)(.)/, "$1$3$2"),
    (cell) => `-${cell}`,
    (cell) => `${cell}000`,
  ),
);

/** Each fault spoils a run of rows, so that rare and common dirt both occur. */
const faults = fc.record({ spoil: spoilers, from: fc.nat(150), length: fc.constantFrom(1, 1, 2, 6, 30) });
const columns = fc.record({
  kind: fc.constantFrom(...Object.keys(KINDS)),
  faults: fc.array(faults, { maxLength: 5 }),
});

const dirtyTables = fc
  .record({
    height: fc.constantFrom(0, 1, 3, 21, 40, 60, 120),
    columns: fc.array(columns, { minLength: 1, maxLength: 6 }),
    copies: fc.nat(3),
    isRagged: fc.boolean(),
  })
  .map(({ height, columns, copies, isRagged }) => {
    const rows = times(height, (at) =>
      columns.map(({ kind, faults }) =>
        faults
          .filter(({ from, length }) => (at + from) % height < length)
          .reduce((cell, { spoil }) => spoil(cell), String(KINDS[kind](at) ?? "")),
      ),
    );
    const names = columns.map(({ kind }, at) => `${kind}_${at}`);
    const ragged = isRagged ? rows.slice(0, 1).flatMap((row) => [row.slice(1), [...row, "extra"]]) : [];
    return csv(names, ...rows, ...rows.slice(0, copies), ...ragged);
  });

test("no layer ends in error on a dirty table", async () => {
  await fc.assert(
    fc.asyncProperty(dirtyTables, async (table) => {
      const { report } = await checkFile(table);
      expect(report.layers.filter(({ status }) => status === "error")).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});
