import { sum } from "../../basics/lists.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import type { FaultKind, Faults, Inspected } from "./fault.ts";
import { bare, COMMONER, type Slip, vocabularyOf } from "./vocabulary.ts";
import { misspeltWords } from "./words.ts";

/** A long list of rare values is judged on a sample first, since most such lists are simply long. */
const SAMPLED_VALUES = 600;
/** Among many rare values, some lie near a common one by chance. Slips show as a far larger share than that. */
const LEAST_NEAR_SHARE = 0.3;
const FEW_VALUES = 30;
/** With this many plain slips, the column is typed carelessly, and doubtful ones are likely slips too. */
const CARELESS_SLIPS = 5;
const SHORTEST_WORD = 4;

interface NearMiss {
  code: number;
  meant: string;
  meantRows: number;
  /** It could hardly be a value in its own right, as `B-52H` beside `B-52G` could. */
  isPlain: boolean;
}

export const variant: FaultKind = {
  kind: "variant",
  claim: ({ leaning }) =>
    leaning === "text" ? ["looks misspelt", "look misspelt"] : ["looks mistyped", "look mistyped"],
  find(inspected) {
    const whole = misspeltValues(inspected);
    const isTaken = (code: number) => whole.has(code) || inspected.isTaken(code);
    return new Map([...whole, ...misspeltWords({ ...inspected, isTaken })]);
  },
};

/** Rare values that are one slip away from a far commoner one. */
function misspeltValues({ column, isTaken }: Inspected): Faults {
  const { counts, texts, leaning, role, present } = column;
  const most = counts.subarray(1).reduce((a, b) => Math.max(a, b), 0);
  if (most < COMMONER || role === "identifier" || leaning === "boolean") return new Map();
  const isTyped = leaning !== "text";
  const slipsOfOtherKinds = isTyped
    ? codesWhere(column, (code) => Number.isNaN(column.values[code]) && /\d/.test(texts.at(code))).length
    : 0;
  // One number or date is always a slip away from another, so only a dominant one among many broken ones counts.
  if (isTyped && (slipsOfOtherKinds < CARELESS_SLIPS || most < present / 10)) return new Map();

  const rare = codesWhere(column, (code) => counts[code] * COMMONER <= most && !isTaken(code));
  const nearMisses = (codes: Int32Array) => [...codes].flatMap((code) => nearMiss(column, code) ?? []);
  const step = Math.ceil(rare.length / SAMPLED_VALUES);
  const sample = rare.filter((code, at) => at % step === 0 && counts[code] <= Math.max(2, present / 200));
  const sampled = nearMisses(sample);
  const isClosed = column.distinct <= FEW_VALUES || sampled.length >= LEAST_NEAR_SHARE * sample.length;
  if (!isClosed && step > 1 && !sampled.some(({ code, meant }) => differsInStyle(texts.at(code), meant)))
    return new Map();

  const found = nearMisses(rare);
  const plain = found.filter(({ isPlain }) => isPlain);
  const isCareless =
    isClosed && plain.length + slipsOfOtherKinds >= Math.max(CARELESS_SLIPS, found.length / 4);
  // Slips are many and each is rare. A near miss that is far commoner than the others is a value of its own.
  const slipRate = sum(plain.map(({ code }) => counts[code])) / present;
  const isSlip = ({ code, meant, meantRows, isPlain }: NearMiss) => {
    if (differsInStyle(texts.at(code), meant)) return true;
    if (!isClosed) return false;
    if (isPlain) return counts[code] <= Math.max(2, meantRows / 10) || isCareless;
    return isCareless
      ? counts[code] <= 2 + meantRows * Math.max(0.02, slipRate / 3)
      : meantRows >= 0.9 * present && meant.length > 1;
  };
  return new Map(found.filter(isSlip).map(({ code, meant }) => [code, meant]));
}

const differsInStyle = (text: string, meant: string) => bare(text) === bare(meant) && bare(text).length > 1;

function nearMiss(column: ColumnProfile, code: number): NearMiss | undefined {
  const text = column.texts.at(code);
  const near = vocabularyOf(column).nearest(text, COMMONER * column.counts[code]);
  if (!near) return undefined;
  return {
    code,
    meant: near.text,
    meantRows: near.rows,
    isPlain: column.leaning === "text" && isPlainSlip(text, near.text, near.slip),
  };
}

/** A slip within a real word, or a letter in the midst of digits. Other digits and short words make siblings. */
function isPlainSlip(text: string, meant: string, slip: Slip): boolean {
  if (slip !== "edit") return true;
  let at = 0;
  while (text[at] === meant[at]) at++;
  const digitsOf = (each: string) => each.replace(/\D/g, "");
  const word =
    (/\p{L}*$/u.exec(meant.slice(0, at))?.[0] ?? "") + (/^\p{L}*/u.exec(meant.slice(at))?.[0] ?? "");
  const splitsNumber =
    /\d\p{L}\d/u.test(text.slice(Math.max(0, at - 1), at + 2)) && !/\p{L}/u.test(meant[at] ?? "");
  const mixesCase = /\p{Ll}/u.test(text) && !/\p{Ll}/u.test(meant) && /\p{Lu}/u.test(meant);
  return (
    splitsNumber ||
    mixesCase ||
    (word.length >= SHORTEST_WORD && digitsOf(text) === digitsOf(meant) && !/^[IVX]+$/.test(word))
  );
}
