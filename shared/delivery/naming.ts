import { wordsOfName } from "../parse/languages.ts";
import { namesCode } from "../profile/names.ts";

// What the name of a column says about the table that it refers to.

/** How clearly a name points to a key. */
export const [UNNAMED, HINTED, IN_NAME, SAME_NAME, TABLE] = [0, 1, 2, 3, 4];

/** Shorter words begin with one another by chance. */
const MIN_STEM = 4;
const MIN_ABBREVIATION = 3;
/** As from `ship` to `shipper`. */
const LONGEST_SUFFIX = 4;
/** Words differ by up to so many last letters between singular and plural, in most European languages. */
const ENDING = 2;

const KEY_MARK = /^(?:fk|sk|cd|nbr|number)$/;
/** In a name without capitals or gaps, as `customerid` or `idcliente`. */
const GLUED_MARK = /(?<=.{3})(?:id|key|code|no|nr|num|number|nummer)$|^(?:id|cod)(?=[^aeio].{3})/;
const TABLE_MARK = /^(?:t|tb|tbl|table|dbo|dim|fact|fct|lu|lkp|lookup|ref|stg|raw|master|data|dataset|list)$/;
const COUNT = /^(?:total|count|cnt|n|qty|sum|avg|max|min|of|per|anzahl)$/;
const OF_ITS_OWN_KIND =
  /^(?:parent|report|reply|manager|mgr|super|supervisor|superior|boss|prev|previous|next|predecessor|successor|chef|jefe|padre|pai|vorgesetzte)/;
const OF_A_PERSON = /^(?:rep|representative|manager|mgr|agent|owner|assignee|author|creator|clerk|by)$/;
const PEOPLE = /^(?:emp|employee|staff|user|person|people|personnel)$/;

/** A name without what only says that it is a key or a table, and without its table's prefix. */
export interface Name {
  words: string[];
  /** It says that it is a key. */
  isMarked: boolean;
  /** It is that of a figure, as `total_orders` is. */
  isCount: boolean;
}

const singular = (word: string) => word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, "");

/** The names' words, without the first where all of several begin with it. */
function withoutPrefix(names: readonly string[]): string[][] {
  const all = names.map(wordsOfName);
  const isShared = all.length > 2 && all.every((words) => words.length > 1 && words[0] === all[0][0]);
  return isShared ? all.map((words) => words.slice(1)) : all;
}

export const tableNames = (names: readonly string[]): string[][] =>
  withoutPrefix(names).map((words) => {
    const telling = words.filter((word) => !TABLE_MARK.test(word));
    return (telling.length > 0 ? telling : words).map(singular);
  });

export const columnNames = (names: readonly string[]): Name[] =>
  withoutPrefix(names).map((written) => {
    const unmarked = written.filter(
      (word) => !KEY_MARK.test(word) && !(namesCode(word) && !GLUED_MARK.test(word)),
    );
    // `account` is a mark beside another word, and else the thing itself.
    const kept = written.includes("account") && unmarked.length === 0 ? ["account"] : unmarked;
    const bare = kept.length === written.length ? kept.map((word) => word.replace(GLUED_MARK, "")) : kept;
    return {
      words: bare.map(singular),
      isMarked: bare.join() !== written.join(),
      isCount:
        written.some((word) => COUNT.test(word)) ||
        (/^(?:num|no|nr)$/.test(written[0]) && /s$/.test(written.at(-1) ?? "")),
    };
  });

/** The same word, in the singular or the plural. */
function isSameWord(a: string, b: string): boolean {
  const stem = Math.max(MIN_STEM, Math.max(a.length, b.length) - ENDING);
  return a === b || (Math.min(a.length, b.length) >= stem && a.slice(0, stem) === b.slice(0, stem));
}

/** As `cust` and `dept` are: the start of the word, or some of its letters in order with hardly a vowel. */
function abbreviates(short: string, word: string): boolean {
  let found = 0;
  for (const letter of word) if (letter === short[found]) found++;
  const isSkeleton =
    short[0] === word[0] && found === short.length && short.replace(/[^aeiou]/g, "").length <= 1;
  return short.length >= MIN_ABBREVIATION && (word.startsWith(short) || isSkeleton);
}

/** `key` is the name of the parent's column, `table` that of the parent, and `home` that of the column's own table. */
export function pointsTo(
  { words, isMarked, isCount }: Name,
  key: Name,
  table: readonly string[],
  home: readonly string[] = [],
): number {
  const [own, ofKey, ofTable] = [words.join(""), key.words.join(""), table.join("")];
  if (own === "" || isCount) return UNNAMED;
  // A table's name may begin with that of its part of the system, and a column's leave out that of its own table.
  const endings = table.map((_, at) => table.slice(at).join(""));
  if (isSameWord(own, ofTable) || endings.includes((home.at(-1) ?? " ") + own)) return TABLE;
  if (own === ofKey || (isMarked && endings.includes(own))) return SAME_NAME;
  const [thing, last] = [table.at(-1) ?? "", words[words.length - 1]];
  const endsIn = (part: string) =>
    part !== "" && (isSameWord(last, part) || (part.length >= MIN_STEM && own.endsWith(part)));
  if (endsIn(ofTable) || endsIn(ofKey)) return IN_NAME;
  const isShortened =
    isMarked && words.length === 1
      ? abbreviates(own, thing)
      : words[0].length >= MIN_STEM &&
        thing !== words[0] &&
        thing.slice(0, -1).startsWith(words[0]) &&
        thing.length <= words[0].length + LONGEST_SUFFIX;
  const isPerson = words.some((word) => OF_A_PERSON.test(word)) && table.some((word) => PEOPLE.test(word));
  // In Romance languages the thing comes first.
  const isFirstWord = own === table[0] || (isMarked && [ofTable, ofKey].includes(words[0]));
  return endsIn(thing) || isShortened || isPerson || isFirstWord ? HINTED : UNNAMED;
}

/** The same for a key of the column's own table. */
export function pointsToOwn(name: Name, key: Name, table: readonly string[]): number {
  if (name.words.some((word) => OF_ITS_OWN_KIND.test(word))) return IN_NAME;
  // One that is named just after its table is another name for the row itself.
  return name.isMarked && name.words.length > table.length && pointsTo(name, key, table) === IN_NAME
    ? HINTED
    : UNNAMED;
}
