import { countBy } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { foldCase } from "../../parse/words.ts";
import { cellAt, codesWhere } from "../../table/column.ts";
import { firstRows } from "../../table/combine.ts";
import { type Faults, faultsAmong, type Inspected } from "./fault.ts";
import { isSlipWithin } from "./typo.ts";
import { WORD, wordsOf } from "./words.ts";

// Spelling by context: “Depatment of” is a typo where several other values have “Department of”.

const MAX_VALUES = 15_000;
const SHORTEST_WORD = 7;
/** A phrase is known from so many different values, and its word is so many times commoner than the typo. */
const PHRASE = { values: 3, commoner: 10 };
/** Names of bodies, jobs and streets share common words, one of which is in this share of them. Those of people and towns do not. */
const COMMON_WORD = { letters: 4, share: 0.06 };

export function inKnownPhrases({ table, column, isTaken }: Inspected): Faults {
  const { role, kind, majorityType, distinct, texts } = column;
  const isOfNames = (role === "name" || role === "category") && majorityType === "text" && !kind;
  if (!isOfNames || distinct > MAX_VALUES) return new Map();
  const { uses, typos: candidates } = wordsOf({ table, column });
  const isSuspect = ([word, meant]: [string, string]) =>
    isSlipWithin(word, meant) &&
    !differInH(word, meant) &&
    (uses.get(meant) ?? 0) >= PHRASE.commoner * (uses.get(word) ?? 1);
  const typos = new Map([...candidates].filter(isSuspect));
  if (typos.size === 0) return new Map();

  const values = texts.all().map((text) => text.match(WORD) ?? []);
  const longWords = values
    .flatMap((words) => [...new Set(words)])
    .filter(({ length }) => length >= COMMON_WORD.letters);
  if (countBy(longWords, (word) => word)[0][1] < COMMON_WORD.share * distinct) return new Map();
  const known = new Map(
    countBy(
      values.flatMap((words) => words.flatMap((word, at) => pairsWith(word, words, at))),
      (pair) => pair,
    ),
  );

  // A word that another column of the row has too is more likely a name than a slip made twice.
  const rowOf = firstRows(column);
  const isBacked = (word: string, code: number) =>
    table.columns.some(
      (other) => other !== column && foldCase(cellAt(other, rowOf[code]) ?? "").includes(foldCase(word)),
    );
  return faultsAmong(
    column,
    codesWhere(column, (code) => !isTaken(code)),
    (text, code) => {
      const typed = values[code].find((word, at) =>
        pairsWith(typos.get(word), values[code], at).some((pair) => (known.get(pair) ?? 0) >= PHRASE.values),
      );
      const meant = typed && !isBacked(typed, code) && typos.get(typed);
      return meant ? { suggestion: likely(text.replace(typed, meant)), excerpt: [typed, meant] } : undefined;
    },
  );
}

/** A long word with each neighbour of a place in a text. Initials are no neighbours. */
function pairsWith(word: string | undefined, words: readonly string[], at: number): string[] {
  if (!word || word.length < SHORTEST_WORD) return [];
  const [before = "", after = ""] = [words[at - 1], words[at + 1]];
  return [before.length > 1 && `${before} ‹${word}`, after.length > 1 && `${word}› ${after}`].filter(
    (pair) => pair !== false,
  );
}

/** Names from other scripts are written with and without it, as Santosh and Santhosh are. */
const differInH = (word: string, meant: string) => word.replace(/h/gi, "") === meant.replace(/h/gi, "");
