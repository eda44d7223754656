import { evenSample } from "../../basics/indices.ts";
import { countBy, lazy } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import type { TableColumn } from "./fault.ts";
import { type Faults, faultsAmong, type Inspected } from "./fault.ts";
import { habitsOf, isCareless } from "./near-misses.ts";
import { isSlipWithin, typoBetween } from "./typo.ts";
import { commonEntries, Vocabulary } from "./vocabulary.ts";

export const WORD = /[\p{L}\p{M}\p{Nd}]+/gu;

const SHORTEST_WORD = 4;
const LONGEST_WORD = 60;
const SAMPLED_VALUES = 15_000;
/** Real words seldom differ by two swapped letters, so such pairs show whether a column has typing errors at all. */
const MIN_SWAPS = 8;
const MIN_SWAP_SHARE = 0.12;
const ESTABLISHED_ROWS = 4;
const CHANCE_TWINS = 2;
const TIMES_NATURAL = 2.5;
/** How many times commoner than a typo its word must be, if the typo occurs once or more often. */
const COMMONER = { once: 2, repeated: 10 };
/** A dropped or added letter needs a word of this length or this many times commoner. A wrong letter needs both. */
const EDIT = { letters: 6, commoner: 8 };
const SUBSTITUTION = { letters: 7, commoner: 20 };
/** One small letter among capitals, before a capital at a word's start, or in the midst of a number. */
const STRAY_LETTER =
  /^(?=.*[\p{Lu}\d].*[\p{Lu}\d].*[\p{Lu}\d])(?!Mc)([\p{Lu}]*|\d+(?=.\d))\p{Ll}([\p{Lu}\d]*)$|^\p{Ll}(\p{Lu}\p{Ll}{2,}|\d{2,})$/u;

const STRAY_ENDING = /(?<=[^*#?])[*#?]{2,}$/;

/** The rows that have each word. */
type Uses = ReadonlyMap<string, number>;

interface Words {
  uses: Uses;
  /** Each rare word with the word that it is a typo for. */
  typos: ReadonlyMap<string, string>;
}

/** Values with a rare word that is one typo away from a commoner one, in a column that is evidently mistyped. */
export function misspeltWords({ table, column, isTaken }: Inspected): Faults {
  const faults: Faults = new Map();
  if (column.role !== "name" && column.role !== "prose") return faults;
  const codes = codesWhere(column, (code) => !isTaken(code));
  const sampled =
    codes.length === column.distinct
      ? wordsOf({ table, column })
      : wordsAmong(column, evenSample(codes, SAMPLED_VALUES));
  if (!isMistyped(sampled, table)) return faults;

  const { uses, typos } = codes.length > SAMPLED_VALUES ? wordsAmong(column, codes) : sampled;
  if (!isCareless(table)) return sureTypos(column, codes, typos, uses);
  const phrases = phrasesIn(column, codes);
  const mendWord = (word: string) =>
    typos.get(word) ??
    (uses.get(word) === 1 ? (withoutStrayLetter(word) ?? phrases.get(word) ?? word) : word);
  for (const code of codes) {
    const text = column.texts.at(code);
    const mended = withSpacesMoved(text.replace(STRAY_ENDING, ""), uses).replace(WORD, mendWord);
    if (mended !== text) faults.set(code, { suggestion: likely(mended) });
  }
  return faults;
}

function isMistyped({ uses, typos }: Words, table: Profile): boolean {
  const swaps = [...typos].filter(([word, meant]) => typoBetween(word, meant).kind === "swap").length;
  const hasSwaps = swaps >= MIN_SWAPS || (swaps > 0 && habitsOf(table).has("edit"));
  return hasSwaps && swaps >= MIN_SWAP_SHARE * typos.size && !hasNaturalSwaps(uses);
}

/** In a table that is otherwise sound, a rare word is often a real name. Only long ones beside a far commoner one count, and in prose they do no harm. */
function sureTypos(
  column: ColumnProfile,
  codes: Int32Array,
  typos: ReadonlyMap<string, string>,
  uses: Uses,
): Faults {
  const isSure = (word: string) =>
    word.length >= SUBSTITUTION.letters &&
    isSlipWithin(word, typos.get(word) ?? "") &&
    (uses.get(typos.get(word) ?? "") ?? 0) >= SUBSTITUTION.commoner * (uses.get(word) ?? 1);
  return faultsAmong(column, codes, (text) => {
    const word = text.match(WORD)?.find(isSure);
    return (
      word !== undefined && {
        excerpt: [word, typos.get(word)],
        standing: column.role === "prose" ? "note" : undefined,
      }
    );
  });
}

/**
 * Whether swapped letters are normal in this language: frequent words have a swapped twin nearly as often as
 * rare ones, or distant letters swap nearly as often as neighbours.
 */
function hasNaturalSwaps(uses: Uses): boolean {
  const words = [...uses].filter(
    ([word]) => word.length >= SHORTEST_WORD && word.length <= LONGEST_WORD && !/\d/.test(word),
  );
  const shareWithTwin = (some: typeof words, distance = 1) =>
    some.filter(([word, rows]) => swapsOf(word, distance).some((twin) => (uses.get(twin) ?? 0) > rows))
      .length / some.length;
  const rare = words.filter(([, rows]) => rows === 1);
  const established = words.filter(([, rows]) => rows >= ESTABLISHED_ROWS);
  const apart = Math.max(0, shareWithTwin(rare, 2) - CHANCE_TWINS / rare.length);
  return shareWithTwin(rare) < TIMES_NATURAL * Math.max(shareWithTwin(established) || 0, apart);
}

function swapsOf(word: string, distance: number): string[] {
  return Array.from(word.slice(distance), (_, at) => {
    const far = at + distance;
    return word.slice(0, at) + word[far] + word.slice(at + 1, far) + word[at] + word.slice(far + 1);
  });
}

/** A long column's are those of a sample. */
export const wordsOf = ({ table, column }: TableColumn): Words =>
  table.cache.ofColumn(column, "words", () =>
    wordsAmong(column, evenSample(codesWhere(column), SAMPLED_VALUES)),
  );

function wordsAmong({ texts, counts }: ColumnProfile, codes: Int32Array): Words {
  const uses = new Map<string, number>();
  for (const code of codes) {
    for (const word of texts.at(code).match(WORD) ?? []) uses.set(word, (uses.get(word) ?? 0) + counts[code]);
  }
  const typos = lazy(() => typosIn(uses));
  return {
    uses,
    get typos() {
      return typos();
    },
  };
}

/** Short real words lie close together, so they need more evidence. */
function typosIn(uses: Uses): Map<string, string> {
  const words = [...uses].filter(([text]) => !/\d/.test(text)).map(([text, rows]) => ({ text, rows }));
  const vocabulary = new Vocabulary(
    commonEntries(words.filter(({ text, rows }) => rows > 1 && text.length >= SHORTEST_WORD)),
  );
  const typos = new Map<string, string>();
  for (const { text, rows } of words.filter((word) => word.text.length >= SHORTEST_WORD - 1)) {
    const near = vocabulary.nearest(text, rows === 1 ? COMMONER.once : COMMONER.repeated * rows);
    if (!near) continue;
    const { kind, at } = typoBetween(text, near.text);
    const isEnding =
      at >= Math.max(text.length, near.text.length) - 1 &&
      /[aeos]$/i.test(text.length > near.text.length ? text : near.text);
    const isEdit =
      (kind === "insertion" || kind === "deletion") &&
      !isEnding &&
      (near.text.length >= EDIT.letters || near.rows >= EDIT.commoner * rows);
    const isSubstitution =
      kind === "substitution" &&
      text.length >= SUBSTITUTION.letters &&
      near.rows >= SUBSTITUTION.commoner * rows;
    if (kind === "swap" || isEdit || isSubstitution) typos.set(text, near.text);
  }
  return typos;
}

function withoutStrayLetter(word: string): string | undefined {
  // In “eNvada” the vowel belongs behind the capital.
  const isSwap = /^[aeiou][^\P{Lu}AEIOU][^aeiouhlry]/u.test(word);
  return isSwap ? word[1] + word[0] + word.slice(2) : STRAY_LETTER.exec(word)?.slice(1).join("");
}

const isCommon = (word: string, uses: Uses) => word.length > 1 && (uses.get(word) ?? 0) > 2;

/** The pairs of words that the column has more than once, by their spelling without the space. */
function phrasesIn({ texts }: ColumnProfile, codes: Int32Array): ReadonlyMap<string, string> {
  const pairs = [...codes].flatMap((code) =>
    texts
      .at(code)
      .split(" ")
      .flatMap((word, at, words) => (at > 0 ? `${words[at - 1]} ${word}` : [])),
  );
  return new Map(
    countBy(pairs, (pair) => pair).flatMap(([pair, uses]) =>
      uses > 1 ? [[pair.replace(" ", ""), pair]] : [],
    ),
  );
}

/** A space that was typed one letter early or late, which makes two rare words of two common ones. */
function withSpacesMoved(text: string, uses: Uses): string {
  const words = text.split(" ");
  for (let at = 1; at < words.length; at++) {
    const [left, right] = [words[at - 1], words[at]];
    if (isCommon(left, uses) && isCommon(right, uses)) continue;
    const moved = [
      [left + right.slice(0, 1), right.slice(1)],
      [left.slice(0, -1), left.slice(-1) + right],
    ];
    const usage = (pair: string[]) => pair.reduce((product, word) => product * (uses.get(word) ?? 0.5), 1);
    const better = moved.find(
      (pair) =>
        pair.some((word) => isCommon(word, uses) && word.length > 3) &&
        pair.every((word) => word.length > 1) &&
        usage(pair) >= 4 * Math.max(1, usage([left, right])) &&
        uses.get(left) === 1 &&
        (uses.get(right) ?? 0) <= 2,
    );
    if (better) words.splice(at - 1, 2, ...better);
  }
  return words.join(" ");
}
