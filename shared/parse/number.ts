import { isCurrency } from "./languages.ts";
import { digitsAt, type Reader, spansOf } from "./reader.ts";
import { outlineOf } from "./shape.ts";

export const DECIMAL_MARKS = [".", ","] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** The digits of an integer that fit 64 bits. Longer ones are ids. */
const LONGEST_INTEGER = 18;

/** A double keeps a number of this many digits as it was written. */
export const EXACT_DIGITS = 15;

export interface NumberForm {
  read: Reader;
  /** The number in plain notation, with all its digits. */
  plain(text: string): string;
  isWhole: boolean;
  decimals: number;
  /** Whether the text would lose something as a number: a leading zero, or its last digits. */
  isCode(text: string): boolean;
}

function syntax(mark: DecimalMark): RegExp {
  const separator = `[${mark === "." ? "," : "."}'’ \\u00A0\\u202F\\u2009]`;
  // Indian grouping (12,34,567) is written with commas only.
  const lakhs = mark === "." ? "|0{1,2}(?:,00)+,000" : "";
  const whole = `(?<grouped>0{1,3}(?<by>${separator})000(?:\\k<by>000)*${lakhs})|0+|(?=[${mark}]0)`;
  const digits = `(?<whole>${whole})(?:[${mark}](?<fraction>0+))?(?<exponent>[Xx][-+]?0{1,3})?`;
  const around = "[-−–+()%\\p{Sc}\\s]*";
  return new RegExp(`^${around}(?<digits>${digits})${around}$`, "du");
}

const SYNTAX = { ".": syntax("."), ",": syntax(",") };

/** The signs around the digits (`0`), with `$` for any currency and spaces left out. */
const AFFIXES = /^(?:[-+]?(?:\$?0|0[$%])|\$[-+]0|\$?0-|0-\$|0\$-|\((?:\$?0|0[$%])\)|\$\(0\)|\(0\)[$%])$/;

const CURRENCY_WORD =
  /^[-−(\s]*(?<before>[Xx]{1,2}\$|[Xx]{2,3}\.?(?=\s))[-−\s]*0[^Xx]*$|^[^Xx]*0\)?(?:\s|(?<=[.,]00))(?<after>[Xx]{2,3}\.?)\s*$/d;

/** Accounting formats print a dash for nothing. */
const ACCOUNTING_ZERO = /^\s*(?:\p{Sc}\s*[-–]|[-–]\s*\p{Sc})\s*$/u;
const ZERO: NumberForm = { read: () => 0, plain: () => "0", isWhole: true, decimals: 0, isCode: () => false };

/** How to read the numbers of an outline, if they are numbers with this decimal mark. */
export function numberForm(outline: string, mark: DecimalMark): NumberForm | undefined {
  return ACCOUNTING_ZERO.test(outline) ? ZERO : digitsForm(outline, mark);
}

/** The same in a column of numbers, where a word may name the currency. */
export const quantityForm = (outline: string, mark: DecimalMark): NumberForm | undefined =>
  numberForm(outline, mark) ?? amountForm(outline, mark);

/** How to read amounts such as `12,50 kr` and `CHF 9.90`. Codes have such outlines too, so each word is looked up. */
function amountForm(outline: string, mark: DecimalMark): NumberForm | undefined {
  const { before, after } = spansOf(CURRENCY_WORD, outline) ?? {};
  const word = before ?? after;
  if (!word) return undefined;
  const masked = outline.slice(0, word[0]) + "$".padEnd(word[1] - word[0]) + outline.slice(word[1]);
  const form = digitsForm(masked, mark);
  return (
    form && { ...form, read: (text) => (isCurrency(text.slice(...word)) ? form.read(text) : Number.NaN) }
  );
}

function digitsForm(outline: string, mark: DecimalMark): NumberForm | undefined {
  const { digits, whole, grouped, fraction, exponent } = spansOf(SYNTAX[mark], outline) ?? {};
  if (!digits || !whole) return undefined;
  const [start, end] = digits;
  const affixes = `${outline.slice(0, start)}0${outline.slice(end)}`
    .replace(/\s/g, "")
    .replace(/\p{Sc}/gu, "$")
    .replace(/[−–]/g, "-");
  // `1E5` is as likely a code as a number.
  const isBareExponent = exponent && !fraction && !/[-+]/.test(outline.slice(...exponent));
  if (!AFFIXES.test(affixes) || isBareExponent) return undefined;

  const sign = /[-(]/.test(affixes) ? "-" : "";
  const wholeLength = whole[1] - whole[0];
  const wholeDigits = outline.slice(...whole).replace(/\D/g, "").length;
  const isWhole = !fraction && !exponent;
  const isPlain = !grouped && (mark === "." || !fraction);
  const isShort = isWhole && isPlain && wholeLength <= EXACT_DIGITS;
  const plain = (text: string) =>
    isPlain
      ? sign + text.slice(start, end)
      : sign + text.slice(...whole).replace(/[^\p{Nd}]/gu, "") + text.slice(whole[1], end).replace(",", ".");
  const startsWithZero = (text: string) => wholeLength > 1 && text[start] === "0";

  return {
    plain,
    isWhole,
    decimals: fraction ? fraction[1] - fraction[0] : 0,
    isCode: (text) => startsWithZero(text) || (isWhole && wholeDigits > LONGEST_INTEGER),
    read(text) {
      if (isShort) return (sign ? -1 : 1) * digitsAt(text, whole) + 0;
      const isMisspelt = (grouped && startsWithZero(text)) || (exponent && !"eE".includes(text[exponent[0]]));
      const value = isMisspelt ? Number.NaN : Number(plain(text));
      return Number.isFinite(value) ? value + 0 : Number.NaN;
    },
  };
}

export const readNumber = (text: string, mark: DecimalMark = "."): number =>
  numberForm(outlineOf(text), mark)?.read(text) ?? Number.NaN;
