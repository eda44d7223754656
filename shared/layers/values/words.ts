import { tally } from "../../basics/lists.ts";
import { codesWhere } from "../../table/column.ts";
import type { Faults, Inspected } from "./fault.ts";
import { commonEntries, Vocabulary } from "./vocabulary.ts";

const WORD = /[\p{L}\p{M}]+/gu;
const SHORTEST_WORD = 4;
const SAMPLED_VALUES = 20_000;
/** Real words seldom differ by two swapped letters, so such pairs show whether a column has typing errors at all. */
const LEAST_SWAPS = 3;
const LEAST_SWAP_SHARE = 0.12;

/** Values with a rare word that is one slip away from a commoner one, in a column that is evidently mistyped. */
export function misspeltWords({ column, isTaken }: Inspected): Faults {
  const { role, texts, counts } = column;
  const faults: Faults = new Map();
  if (role !== "name" && role !== "prose") return faults;
  const codes = codesWhere(column, (code) => !isTaken(code));
  const step = Math.ceil(codes.length / SAMPLED_VALUES);
  const slipsAmong = (some: Int32Array) => {
    const uses = tally(
      [...some].flatMap((code) => (texts.at(code).match(WORD) ?? []).map((word) => ({ word, code }))),
      ({ word }) => word,
      ({ code }) => counts[code],
    );
    return slipsIn(uses.map(([text, rows]) => ({ text, rows })));
  };
  const sampled = slipsAmong(codes.filter((_, at) => at % step === 0));
  const swaps = [...sampled].filter(([word, meant]) => isSwap(word, meant)).length;
  if (swaps < Math.max(LEAST_SWAPS, LEAST_SWAP_SHARE * sampled.size)) return faults;

  const slips = step > 1 ? slipsAmong(codes) : sampled;
  for (const code of codes) {
    const text = texts.at(code);
    const mended = text.replace(WORD, (word) => slips.get(word) ?? word);
    if (mended !== text) faults.set(code, mended);
  }
  return faults;
}

/** Each rare word with the word that it is a slip for. */
function slipsIn(words: { text: string; rows: number }[]): Map<string, string> {
  const vocabulary = new Vocabulary(
    commonEntries(words.filter(({ text, rows }) => rows > 1 && text.length >= SHORTEST_WORD)),
  );
  const slips = new Map<string, string>();
  for (const { text, rows } of words) {
    if (text.length < SHORTEST_WORD) continue;
    const near = vocabulary.nearest(text, rows === 1 ? 2 : 10 * rows);
    if (near?.slip === "edit" && !isInflection(text, near.text)) slips.set(text, near.text);
  }
  return slips;
}

const isSwap = (word: string, meant: string) =>
  word.length === meant.length && [...word].sort().join() === [...meant].sort().join();

const isInflection = (word: string, other: string) =>
  /^s$/i.test(word.length > other.length ? word.replace(other, "") : other.replace(word, ""));
