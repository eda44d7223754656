import { compareTexts, groupBy } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { countryNamed, isCountryCode } from "../../parse/regions.ts";
import { foldCase } from "../../parse/words.ts";
import { commonestCodes } from "../../table/commonest.ts";
import type { Detector, Faults, Inspected } from "./fault.ts";
import { hasOwnPartner, partnersOf } from "./partners.ts";

const MAX_VALUES = 1000;
const SHORT_LIST = 50;
const MIN_CUT_LENGTH = 15;
/** Words that initials leave out. */
const SHORTEST_WORD = 3;
/** Two words begin alike about as often as if there were only so many letters. */
const USUAL_INITIALS = 15;
const MAX_BY_CHANCE = 0.3;
/** Their place tells `Non-Monetary (Itemized)` from `Monetary (Non-Itemized)`. */
const NEGATIONS = new Set(["non", "not", "no", "without"]);

interface Name {
  code: number;
  text: string;
  rows: number;
  words: string[];
}

type Pair = readonly [Name, Name];

/** Two names for one category: its words in another order, its initials, a short form, or its start alone. */
export const aliases: Detector = {
  kind: "variant",
  subject: "alias",
  importance: "medium",
  phrase: () => ["is a second name for another value", "are second names for other values"],
  find(inspected) {
    const { column, isTaken } = inspected;
    const { role, majorityType, texts, counts, distinct, present, placeholders } = column;
    const faults: Faults = new Map();
    if (majorityType !== "text" || role === "identifier" || role === "prose" || distinct > present / 3)
      return faults;
    const names = commonestCodes(counts, MAX_VALUES)
      .filter((code) => !isTaken(code) && !placeholders.includes(code))
      .map((code) => ({
        code,
        text: texts.at(code),
        rows: counts[code],
        words: foldCase(texts.at(code)).match(/[\p{L}\p{N}]+/gu) ?? [],
      }))
      .filter(({ words }) => words.length > 0);
    const pairs = [reordered, initials, shortForms, cutShort, sameCountry].flatMap((method) =>
      method(names, inspected),
    );
    for (const pair of pairs) {
      // Of two that are about as common, the full name is kept.
      const weightOf = (name: Name) => name.rows * (isAbbreviation(name) ? 0.8 : 1);
      const [rarer, commoner] = pair.toSorted((a, b) => weightOf(a) - weightOf(b));
      if (!hasOwnPartner(inspected, { code: rarer.code, meantCode: commoner.code }))
        faults.set(rarer.code, { suggestion: likely(commoner.text) });
    }
    return faults;
  },
};

/** Each name with the commonest of those that have the same key. */
function pairsBy(names: readonly Name[], keyOf: (name: Name) => string | undefined): Pair[] {
  return [...groupBy(names, keyOf)].flatMap(([key, [commonest, ...others]]) =>
    key ? others.map((other): Pair => [other, commonest]) : [],
  );
}

/** Lists and routes have the same words in another order too, so only a few pairs count. */
function reordered(names: readonly Name[], { column }: Inspected): Pair[] {
  // Maria José and José Maria are two people, a long list has Ponte Nova and Nova Ponte, and in initials and codes the order is what tells.
  const fewest = column.role === "category" && names.length < SHORT_LIST ? 2 : 3;
  const isPhrase = ({ text, words }: Name) =>
    words.length >= fewest &&
    words.length < 5 &&
    words.some((word) => word.length > SHORTEST_WORD) &&
    !words.some((word) => NEGATIONS.has(word)) &&
    !/\d| [-–>/] |[;|/&]| to | and /.test(text);
  const pairs = pairsBy(names.filter(isPhrase), ({ words }) => words.toSorted().join()).filter(
    ([a, b]) => a.words.join() !== b.words.join(),
  );
  const areLists = ([a, b]: Pair) => a.text.includes(",") && b.text.includes(",");
  return pairs.length <= Math.max(1, names.length / 20) ? pairs.filter((pair) => !areLists(pair)) : [];
}

const sharePartner = (inspected: Inspected, [a, b]: Pair) =>
  partnersOf(inspected).some(({ usual }) => usual[a.code] === usual[b.code]);

const isAbbreviation = ({ text }: Name) => /^(?:\p{Lu}[.&]? ?){2,5}$/u.test(text);

/** Few letters are the initials of many things. Where a match may be chance, a partner column must confirm it. */
function initials(names: readonly Name[], inspected: Inspected): Pair[] {
  const phrases = names.filter(({ words }) => words.length > 1);
  const byInitials = groupBy(phrases, ({ words }) =>
    words
      .filter((word) => word.length >= SHORTEST_WORD && word !== "and")
      .map((word) => word[0])
      .join(""),
  );
  const shorts = names.filter(isAbbreviation);
  const byChance = (length: number) =>
    (shorts.filter(({ words }) => words.join("").length === length).length *
      [...byInitials.keys()].filter((letters) => letters.length === length).length) /
    USUAL_INITIALS ** length;
  return shorts.flatMap((short) => {
    const letters = short.words.join("");
    const [long] = byInitials.get(letters) ?? [];
    const isLikely =
      long &&
      (letters.length > 2
        ? long.rows > 1 && byChance(letters.length) < MAX_BY_CHANCE
        : short.text.includes(".") && names.length < SHORT_LIST);
    return long && (isLikely || sharePartner(inspected, [short, long])) ? [[short, long] as const] : [];
  });
}

/** `EA` beside `Each`. One such pair may be chance. */
function shortForms(names: readonly Name[]): Pair[] {
  const words = names.filter(({ text }) => /^\p{Lu}\p{Ll}{2,}$/u.test(text));
  const shorts = names.filter(({ text }) => /^\p{Lu}{2,3}$/u.test(text));
  const pairs = shorts.flatMap((short) => {
    const form = new RegExp(`^${[...short.words[0]].join(".*")}`);
    const longs = words.filter((long) => long.words[0] !== short.words[0] && form.test(long.words[0]));
    return longs.length === 1 ? [[short, longs[0]] as const] : [];
  });
  return pairs.length > 1 && pairs.length >= shorts.length / 2 ? pairs : [];
}

/** The start of another value that breaks off within a word. */
function cutShort(names: readonly Name[]): Pair[] {
  const sorted = names
    .filter(({ text }) => text.length >= MIN_CUT_LENGTH)
    .map((name) => ({ ...name, lower: name.text.toLowerCase() }))
    .sort((a, b) => compareTexts(a.lower, b.lower));
  return sorted.flatMap((short, at) => {
    const long = sorted.at(at + 1);
    if (!long?.lower.startsWith(short.lower)) return [];
    const rest = long.text.slice(short.text.length);
    const isCut =
      short.words.length > 1 &&
      /\p{Ll}$/u.test(short.text) &&
      /^\p{Ll}{3}/u.test(rest) &&
      short.rows < long.rows;
    return isCut ? [[short, long] as const] : [];
  });
}

/** A country by its code in a column that mostly names them, or in two languages. */
function sameCountry(names: readonly Name[]): Pair[] {
  const named = names.filter(({ text }) => text.length > 3 && countryNamed(text));
  if (named.length < names.filter(({ text }) => text.length > 3).length / 2 || named.length === 0) return [];
  const codeOf = ({ text, words }: Name) => {
    const letters = words.join("").toUpperCase();
    if (/^(?:USA|UNITEDSTATESOFAMERICA)$/.test(letters)) return "US";
    return letters === "UK" ? "GB" : isCountryCode(letters) ? letters : countryNamed(text, true);
  };
  return pairsBy(names, codeOf).filter(([a, b]) => a.words.join() !== b.words.join());
}
