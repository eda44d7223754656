import { times } from "./check.ts";
import { day, seeded } from "./deliveries.ts";

const SYLLABLES = "ka ri mo ta ne lu sa vi do an el or mi ra te ko ba li su en".split(" ");

export const pick = <Item>(items: readonly Item[], random: () => number): Item =>
  items[Math.floor(random() * items.length)];

/** A name in a language where many names are a swap or a letter apart, as Karian and Karina are. */
export function nameOf(syllables: number, random: () => number): string {
  const name = times(syllables, () => pick(SYLLABLES, random)).join("");
  return name[0].toUpperCase() + name.slice(1);
}

/** Strangers, once each. */
export function people(count: number, seed = 1) {
  const random = seeded(seed);
  return times(count, () => ({
    first: nameOf(3, random),
    last: nameOf(4, random),
    born: day(-7000 - Math.floor(random() * 20_000)),
    street: `${1 + Math.floor(random() * 90)} ${nameOf(3, random)} Road`,
    city: pick(["Oslo", "Lima", "Cairo", "Perth", "Quito"], random),
  }));
}

/** Records as columns, for `tableOf`. */
export const columnsOf = (records: readonly Record<string, unknown>[]) =>
  Object.fromEntries(Object.keys(records[0]).map((name) => [name, records.map((record) => record[name])]));
