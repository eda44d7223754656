import * as z from "zod";
import { defineRule, eachText, one } from "../definition.ts";
import { Negate, NO_PARAMS } from "../params.ts";

const CARD_NUMBER = /^\d(?:[ -]?\d){12,18}$/;
const RUN_OF_DIGITS = /\d(?:[ -]?\d)*/g;
// Each looks at only so many characters from any one place, which keeps a long text from taking quadratic time.
const EMAIL = /[\p{L}\p{N}_.%+-]@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2}/u;
const URL_START = /(?:https?|ftp):\/\/[\p{L}\p{N}[]/iu;
const SOCIAL_SECURITY_NUMBER = /(?<!\d)(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?!\d)/;

function isCardNumber(text: string): boolean {
  if (!CARD_NUMBER.test(text)) return false;
  // Luhn: from the right, every second digit is doubled and its digits are added.
  const digits = Array.from(text.replace(/\D/g, ""), Number).reverse();
  const total = digits.reduce(
    (sum, digit, at) => sum + (at % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit),
    0,
  );
  return total % 10 === 0;
}

export const isCreditCard = defineRule({
  type: "isCreditCard",
  title: "Is a card number",
  synonyms: ["credit card", "Luhn"],
  about:
    "The text is 13 to 19 digits, with single spaces or hyphens allowed between them, that pass the Luhn check.",
  dimension: "conformity",
  weight: 2,
  columns: one("text"),
  params: NO_PARAMS,
  sentence: ([column]) => `${column} must be a card number`,
  rows: ({ columns: [column] }) => eachText(column, isCardNumber),
});

const containing = (
  type: string,
  weight: number,
  thing: string,
  form: string,
  holds: (text: string) => boolean,
) =>
  defineRule({
    type,
    title: `Contains ${thing}`,
    synonyms: ["personal data", "PII"],
    about: `The text holds ${form}. With \`negate\`, it holds none.`,
    dimension: "conformity",
    weight,
    columns: one("text"),
    params: z.strictObject({ negate: Negate }),
    sentence: ([column], { negate }) => `${column} must ${negate ? "not " : ""}contain ${thing}`,
    rows: ({ columns: [column] }, { negate }) => eachText(column, (text) => holds(text) !== negate),
  });

export const containsCreditCard = containing(
  "containsCreditCard",
  2,
  "a card number",
  "a run of digits that, taken whole, is a card number",
  (text) => text.match(RUN_OF_DIGITS)?.some(isCardNumber) ?? false,
);

export const containsEmail = containing("containsEmail", 2, "an email address", "`name@host.tld`", (text) =>
  EMAIL.test(text),
);

export const containsUrl = containing(
  "containsUrl",
  2,
  "a web address",
  "`http://`, `https://` or `ftp://`, then a host",
  (text) => URL_START.test(text),
);

export const containsSocialSecurityNumber = containing(
  "containsSocialSecurityNumber",
  3,
  "a social security number",
  "a possible `AAA-GG-SSSS` that touches no other digit",
  (text) => SOCIAL_SECURITY_NUMBER.test(text),
);
