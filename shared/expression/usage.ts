import { readTimestamp } from "../parse/timestamp.ts";
import { type ColumnType, isDated } from "../parse/types.ts";
import { EQUALITY, ORDERING, type Part } from "./part.ts";
import { ROUNDED } from "./quotients.ts";
import { keywordOf } from "./tokens.ts";

// A column's type is a guess from its values: one `07` leaves quantities text, and postcodes without a leading zero
// are integers. What an expression does with the column says what is meant.

export type Usage = "text" | "quantity";

const ARITHMETIC = /^(?:[-+*/%^]|\/\/|\*\*)$/;
const MATCHING = /^(?:i?like|glob|rlike|regexp)$/;
/** These bind more tightly than any operator that tells a use. */
const SUFFIX = /^(?:::|\.|\|\||collate)$/;
const ON_TEXT =
  /^(?:len(?:gth)?|lower|upper|[lr]?trim|substr(?:ing)?|left|right|[lr]pad|replace|(?:starts|ends)_with|strpos|split_part|regexp_\w+)$/;
const ON_NUMBERS = /^(?:abs|ceil(?:ing)?|floor|round|trunc|sign|sqrt|sum|avg|median|stddev\w*)$/;

/** What a function takes as its first argument. */
export function usageInCall(name: string): Usage | undefined {
  if (ON_TEXT.test(name)) return "text";
  return name === ROUNDED || ON_NUMBERS.test(name) ? "quantity" : undefined;
}

/** How the column at a place is used, going by the operators beside it and what stands beyond them. */
export function usageAt(
  parts: readonly Part[],
  at: number,
  quantityTypeOf: (column: string) => ColumnType,
): Usage | undefined {
  const next = keywordOf(parts[at + 1]) === "not" ? at + 2 : at + 1;
  const [before, after] = [keywordOf(parts[at - 1]), keywordOf(parts[next])];
  if (SUFFIX.test(after) || before === "||" || parts[next]?.text === "[") return undefined;
  if (MATCHING.test(after)) return "text";

  const isQuantity = (other: Part | undefined): boolean => {
    if (other?.kind === "string")
      return isDated(quantityTypeOf(parts[at].text)) && !Number.isNaN(readTimestamp(other.text));
    if (other?.kind === "column") return quantityTypeOf(other.text) !== "text";
    if (other?.kind === "group") return isQuantity(other.parts[0]);
    return (
      other?.kind !== "call" || usageInCall(other.text.toLowerCase()) !== "text" || /^len/i.test(other.text)
    );
  };
  const isNumber = (other: Part | undefined): boolean =>
    other?.kind === "group" ? isNumber(other.parts[0]) : other?.kind === "number";
  const reckons = (operator: string, other: Part | undefined) =>
    ARITHMETIC.test(operator) ||
    (ORDERING.test(operator) && isQuantity(other)) ||
    (EQUALITY.test(operator) && isNumber(other));
  const isUpperLimit = before === "and" && keywordOf(parts[at - 3]) === "between";
  return reckons(isUpperLimit ? "between" : before, parts[at - 2]) || reckons(after, parts[next + 1])
    ? "quantity"
    : undefined;
}
