import * as z from "zod";
import { defineRule, one } from "../definition.ts";
import { Negate, NO_PARAMS } from "../params.ts";
import { notIf, type Predicate } from "../predicate.ts";

const CARD_NUMBER = /^\d(?:[ -]?\d){12,18}$/;
const RUN_OF_DIGITS = /\d(?:[ -]?\d)*/g;
// Each looks at only so many characters from any one place, which keeps a long text from taking quadratic time.
const EMAIL = /[\p{L}\p{N}_.%+-]@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2}/u;
const URL_START = /(?:https?|ftp):\/\/(?:[\p{L}\p{N}]|\[)/iu;
const SOCIAL_SECURITY_NUMBER = /(?<!\d)(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?!\d)/;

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
  predicate: () => ({ kind: "luhn", form: CARD_NUMBER }),
});

const containing = (type: string, weight: number, thing: string, form: string, holds: Predicate) =>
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
    predicate: ({ negate }) => notIf(negate, holds),
  });

export const containsCreditCard = containing(
  "containsCreditCard",
  2,
  "a card number",
  "a run of digits that, taken whole, is a card number",
  { kind: "luhn", form: CARD_NUMBER, parts: RUN_OF_DIGITS },
);

export const containsEmail = containing("containsEmail", 2, "an email address", "`name@host.tld`", {
  kind: "contains",
  pattern: EMAIL,
});

export const containsUrl = containing(
  "containsUrl",
  2,
  "a web address",
  "`http://`, `https://` or `ftp://`, then a host",
  { kind: "contains", pattern: URL_START },
);

export const containsSocialSecurityNumber = containing(
  "containsSocialSecurityNumber",
  3,
  "a social security number",
  "a possible `AAA-GG-SSSS` that touches no other digit",
  { kind: "contains", pattern: SOCIAL_SECURITY_NUMBER },
);
