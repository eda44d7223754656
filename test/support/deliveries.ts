import type { History } from "../../shared/history/history.ts";
import { DAY, isoDate } from "../../shared/parse/calendar.ts";
import { type CheckOptions, type Content, checkFile, csv, only, times } from "./check.ts";
import { newHistory } from "./history.ts";

/** Day 0 is Monday, 2 March 2026. */
export const day = (number: number): string => isoDate(Date.UTC(2026, 2, 2) + number * DAY);

/** Numbers from 0 to 1 that are the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

type Order = Record<string, unknown>;

/** A clean day of orders, unlike any other day's. `edit` changes a row, its columns included. */
export function orders(
  number: number,
  rows = 200,
  edit: (order: Order, at: number) => Order = (order) => order,
): string {
  const records = times(rows, (at) =>
    edit(
      { id: 100_000 + number * 1000 + at, city: ["Oslo", "Lima", "Cairo"][at % 3], price: 20.5 + (at % 10) },
      at,
    ),
  );
  return csv(Object.keys(records[0]), ...records.map(Object.values));
}

/** A dataset that gets one file a day. `next` checks the following day's; `peek` does so and keeps nothing. */
export async function series(
  files: readonly Content[],
  plan: object = only({ adaptive: true }),
  history: History = newHistory(),
) {
  let today = 0;
  const peek = (content: Content, options: CheckOptions = {}) =>
    checkFile(content, { history, plan, date: day(today), save: false, ...options });
  async function next(content: Content, options: CheckOptions = {}) {
    const checked = await peek(content, { save: true, ...options });
    today++;
    return checked;
  }
  const runs = [];
  for (const file of files) runs.push(await next(file));
  const decide = ({ id }: { id: string }, status: "accepted" | "confirmed" | "resolved", more = {}) =>
    history.decide("data", id, { status, ...more }, new Date());
  return { history, runs, next, peek, decide };
}

export const steadyDays = (days = 6): string[] => times(days, (number) => orders(number));
