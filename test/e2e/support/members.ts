import { seededRandom } from "../../../shared/basics/hash.ts";

const SYLLABLES = "ka ri mo ta ne lu sa vi do an el or mi ra te ko ba li su en".split(" ");
const [MEMBERS, MISTYPED] = [300, 40];

function randomFrom(seed: number): (below: number) => number {
  const random = seededRandom(seed);
  return (below) => Math.floor(random() * below);
}

/** 300 people and some newcomers, 40 of them twice, with a letter missing. Each month orders and numbers them anew. */
export function members(month: number, newcomers = 0): string {
  const random = randomFrom(7);
  const word = () =>
    Array.from({ length: 4 }, () => SYLLABLES[random(SYLLABLES.length)])
      .join("")
      .replace(/^./, (first) => first.toUpperCase());
  const people = Array.from({ length: MEMBERS + newcomers }, () => {
    const name = `${word()} ${word()}`;
    const email = `${name.toLowerCase().replace(" ", ".")}@example.org`;
    return `${name},${email},${1 + random(90)} ${word()} Road,555-${100 + random(900)}-${1000 + random(9000)}`;
  });
  const order = randomFrom(month);
  const records = [
    ...people,
    ...people.slice(0, MISTYPED).map((person) => person.slice(0, 3) + person.slice(4)),
  ]
    .map((record) => ({ record, place: order(1e6) }))
    .sort((a, b) => a.place - b.place);
  return `row,name,email,address,phone\n${records.map(({ record }, at) => `${at + 1},${record}\n`).join("")}`;
}

const TOWNS = ["Boston", "Denver", "Austin"];
const ODD_TOWNS: Record<number, string> = { 3: " Boston", 6: "BOSTON", 9: "Bostn" };

/** A stray space, a value in capitals and a typo. */
export const VISITS = `id,town,visits\n${Array.from(
  { length: 300 },
  (_, at) => `A-${at},${ODD_TOWNS[at] ?? TOWNS[at % 3]},${10 + (at % 7)}\n`,
).join("")}`;
