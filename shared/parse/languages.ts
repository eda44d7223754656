import { lazy, memoize } from "../basics/lists.ts";
import { DAY } from "./calendar.ts";
import { foldCase } from "./words.ts";

// What dates and amounts are called, taken from `Intl` when it is first needed.

const LOCALES =
  "en en-GB de de-AT fr es pt pt-PT it nl sv da nb fi pl cs sk hu ro tr el ru uk bg sl et lv ca id ms".split(
    " ",
  );
const A_MONDAY = Date.UTC(2024, 0, 1);

const plain = (name: string) =>
  foldCase(name)
    .normalize("NFD")
    .replace(/[\p{M}.]/gu, "");

/** The names of some days' months or weekdays, each with its day's number from 1. A name that two have is left out. */
function namesOf(part: "month" | "weekday", days: number[], locales: string[]): Map<string, number> {
  const numbers = new Map<string, number>();
  for (const locale of locales) {
    for (const [length, day] of [["long"], ["long", "numeric"], ["short", "numeric"]]) {
      const format = new Intl.DateTimeFormat(locale, {
        [part]: length,
        day: day as "numeric" | undefined,
        timeZone: "UTC",
      });
      days.forEach((timestamp, at) => {
        const name = plain(format.formatToParts(timestamp).find(({ type }) => type === part)?.value ?? "");
        numbers.set(name, (numbers.get(name) ?? at + 1) === at + 1 ? at + 1 : Number.NaN);
      });
    }
  }
  return numbers;
}

/** Most dates are in English, which is much quicker to load than all languages. */
function lookup(part: "month" | "weekday", days: number[]): (name: string) => number {
  const [english, all] = [LOCALES.slice(0, 2), LOCALES].map((locales) =>
    lazy(() => namesOf(part, days, locales)),
  );
  return (name) => english().get(name.toLowerCase()) ?? all().get(plain(name)) ?? Number.NaN;
}

/** A month's number from 1, or NaN. */
export const monthNamed = lookup(
  "month",
  Array.from({ length: 12 }, (_, month) => Date.UTC(2024, month, 15)),
);

/** A weekday's number from 1 for Monday, or NaN. */
export const weekdayNamed = lookup(
  "weekday",
  Array.from({ length: 7 }, (_, day) => A_MONDAY + day * DAY),
);

const symbolsOf = memoize((currency: string) =>
  (["symbol", "narrowSymbol"] as const).map(
    (currencyDisplay) =>
      new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay })
        .formatToParts(1)
        .find(({ type }) => type === "currency")?.value ?? currency,
  ),
);

const currencyWords = lazy(() => {
  const codes = Intl.supportedValuesOf("currency");
  const symbols = codes.flatMap((code) => symbolsOf(code));
  // A single letter is far more often a unit or part of a code.
  return new Set([...codes, ...symbols].filter((word) => word.length > 1));
});

/** Whether a word such as `kr`, `zł`, `R$` or `CHF` names a currency. */
export const isCurrency = (word: string): boolean => currencyWords().has(word.replace(/\.$/, ""));

/** Whether two signs or words may name one currency, as `€` and `EUR` do. */
export function areOneCurrency(one: string, other: string): boolean {
  const names = (code: string, symbol: string) => /^[A-Z]{3}$/.test(code) && symbolsOf(code).includes(symbol);
  return one === other || names(one, other) || names(other, one);
}

const dateWords = lazy(
  () =>
    new Set([
      "date",
      "datum",
      "fecha",
      "dato",
      "dt",
      "dob",
      ...LOCALES.map((locale) =>
        plain(new Intl.DisplayNames(locale, { type: "dateTimeField" }).of("day") ?? "day"),
      ),
    ]),
);

/** The words of a name such as `orderDate` or `order_date`. */
export const wordsOfName = (name: string): string[] =>
  name
    .split(/[^\p{L}\p{M}]+|(?<=\p{Ll})(?=\p{Lu})/u)
    .filter(Boolean)
    .map(plain);

/** Whether a column's name says that it holds dates. */
export const namesDate = (name: string): boolean =>
  wordsOfName(name).some((word) => dateWords().has(word) || /datum$|^data$/.test(word));
