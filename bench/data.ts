import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { seededRandom } from "../shared/basics/hash.ts";
import { DAY, isoDate, isoTimestamp } from "../shared/parse/calendar.ts";

// Made-up tables for the benchmarks. The same size always gives the same file.

export const ROWS = Number(process.env.ASSAY_BENCH_ROWS ?? 1_000_000);

const FOLDER = join(tmpdir(), "assay-bench");
const SYLLABLES =
  "ab bri cor du el fen go hal is jun ka lor mi nes os pra qui ros sul tam ur vel wyn xa yor zed".split(" ");
const START = Date.UTC(2025, 0, 1);

/** A different word for each number. */
function word(number: number): string {
  const letters = Array.from(
    (number + 700).toString(26),
    (digit) => SYLLABLES[Number.parseInt(digit, 26)],
  ).join("");
  return letters[0].toUpperCase() + letters.slice(1);
}

/** Low numbers come up far more often than high ones, as names and products do. */
const skewed = (random: () => number, limit: number) => Math.floor(limit * random() ** 3);

function person(number: number): string[] {
  const random = seededRandom(number);
  const [given, family, place] = [
    word(skewed(random, 3000)),
    word(5000 + skewed(random, 60_000)),
    skewed(random, 1500),
  ];
  return [
    given,
    family,
    isoDate(START - (6000 + Math.floor(random() * 22_000)) * DAY),
    `${1 + skewed(random, 400)} ${word(skewed(random, 4000))} Road`,
    `Z${10_000 + place}`,
    `${word(place >> 2)}ton`,
    `555-${String((number * 7919) % 1e8).padStart(8, "0")}`,
    `${given.toLowerCase()}${number}@example.test`,
  ];
}
const PERSON = "given,family,born,street,postcode,town,phone,email";

const mistyped = (text: string) => text.slice(0, 2) + text.slice(3);

function* orders(rows: number) {
  const random = seededRandom(rows);
  yield `order,${PERSON},product,kind,quantity,total,placed,shipped`;
  for (let row = 0; row < rows; row++) {
    const [product, quantity] = [skewed(random, 2000), 1 + skewed(random, 9)];
    const placed = START + Math.floor((300 * row) / rows) * DAY;
    const total = quantity * (4 + (product % 90)) * (row % 5003 === 7 ? 1000 : 0.9 + random() / 5);
    const kind = row % 4999 === 11 ? mistyped(word(product % 12)) : word(product % 12);
    const shipped = isoTimestamp(placed + Math.floor(random() * 4 * 86_400) * 1000);
    yield [
      1e7 + row,
      ...person(skewed(random, rows / 4)),
      `P-${1000 + product}`,
      kind,
      quantity,
      total.toFixed(2),
      isoDate(placed),
      shipped,
    ].join();
  }
}

/** One row in ten is an earlier person again, with a slip in one field. */
function* people(rows: number) {
  const random = seededRandom(rows);
  yield PERSON;
  for (let row = 0; row < rows; row++) {
    const slipAt = row % 10 === 9 ? Math.floor(random() * 8) : undefined;
    const fields = person(slipAt === undefined ? row : Math.floor(random() * row));
    yield fields.map((field, at) => (at === slipAt ? mistyped(field) : field)).join();
  }
}

function* wide(columns: number) {
  const random = seededRandom(columns);
  const cells = [
    () => word(skewed(random, 12)),
    () => (100 * random()).toFixed(2),
    () => skewed(random, 500),
    () => isoDate(START + skewed(random, 300) * DAY),
  ];
  yield Array.from({ length: columns }, (_, at) => `c${at}`).join();
  for (let row = 0; row < 10_000; row++)
    yield Array.from({ length: columns }, (_, at) => cells[at % cells.length]()).join();
}

const TABLES = { orders, people, wide };

/** The path of a table with so many rows or, for the wide one, columns. It is written once and then kept. */
export async function fileOf(table: keyof typeof TABLES, size: number): Promise<string> {
  const path = join(FOLDER, `${size} ${table}.csv`);
  if (existsSync(path)) return path;
  function* chunks() {
    const lines: string[] = [];
    for (const line of TABLES[table](size))
      if (lines.push(`${line}\n`) === 2000) yield lines.splice(0).join("");
    yield lines.join("");
  }
  await mkdir(FOLDER, { recursive: true });
  await pipeline(chunks(), createWriteStream(`${path}.part`));
  await rename(`${path}.part`, path);
  return path;
}
