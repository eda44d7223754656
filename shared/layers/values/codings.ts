import { groupBy, maxBy } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { foldCase } from "../../parse/words.ts";
import { rowsIn } from "../../profile/basic.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import { type Detector, type Faults, faultsAmong } from "./fault.ts";

const MAX_VALUES = 12;
/** Each is one way to write yes and no. */
const ANSWERS = [
  "yes no",
  "y n",
  "true false",
  "t f",
  "1 0",
  "ja nein",
  "oui non",
  "sí no",
  "si no",
  "sim não",
].map((pair) => pair.split(" "));

/** A few categories in two codings, as `Y` beside `yes`, or `M` and `F` beside `Male` and `Female`. */
export const codings: Detector = {
  kind: "variant",
  subject: "coding",
  importance: "medium",
  phrase: () => ["is coded in another way than the rest", "are coded in another way than the rest"],
  find({ column, isTaken }) {
    if (column.distinct > MAX_VALUES) return new Map();
    const { blanks, placeholders } = column;
    const codes = [
      ...codesWhere(
        column,
        (code) => !isTaken(code) && !blanks.includes(code) && !placeholders.includes(code),
      ),
    ];
    return otherAnswers(column, codes) ?? otherInitials(column, codes);
  },
};

/** Undefined unless every value is a yes or a no. */
function otherAnswers(column: ColumnProfile, codes: readonly number[]): Faults | undefined {
  const wordOf = (code: number) => foldCase(column.texts.at(code));
  const codesIn = (pair: readonly string[]) => codes.filter((code) => pair.includes(wordOf(code)));
  if (!codes.every((code) => ANSWERS.flat().includes(wordOf(code)))) return undefined;
  const usual = maxBy(ANSWERS, (pair) => rowsIn(column, codesIn(pair))) ?? [];
  const others = codes.filter((code) => !usual.includes(wordOf(code)));
  // One letter more may be a third answer, as `N` for neutral is beside `T` and `F`.
  const isThird = others.length === 1 && /^\p{L}$/u.test(wordOf(others[0])) && usual[0].length === 1;
  return faultsAmong(column, isThird ? [] : others, (_, code) => {
    const place = Math.max(...ANSWERS.map((pair) => pair.indexOf(wordOf(code))));
    const meant = maxBy(codesIn([usual[place]]), (model) => column.counts[model]);
    return { suggestion: likely((meant && column.texts.at(meant)) || undefined) };
  });
}

/** Where the column has letters and words, and each letter is the initial of one word. */
function otherInitials(column: ColumnProfile, codes: readonly number[]): Faults {
  const { texts } = column;
  const letters = codes.filter((code) => /^\p{L}$/u.test(texts.at(code)));
  const words = groupBy(
    codes.filter((code) => /^\p{L}{3,}$/u.test(texts.at(code))),
    (code) => foldCase(texts.at(code))[0],
  );
  const wordsOf = (letter: number) => words.get(foldCase(texts.at(letter))) ?? [];
  const initials = new Set(letters.map((code) => foldCase(texts.at(code))));
  if (initials.size < 2 || letters.some((code) => wordsOf(code).length !== 1)) return new Map();
  const areWordsUsual = rowsIn(column, letters.flatMap(wordsOf)) >= rowsIn(column, letters);
  return new Map(
    letters.map((letter) => {
      const [code, meant] = areWordsUsual ? [letter, wordsOf(letter)[0]] : [wordsOf(letter)[0], letter];
      return [code, { suggestion: likely(texts.at(meant)) }];
    }),
  );
}
