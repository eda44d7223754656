import isEAN from "validator/lib/isEAN.js";
import isEmail from "validator/lib/isEmail.js";
import iban from "validator/lib/isIBAN.js";
import isISBN from "validator/lib/isISBN.js";
import postalCode from "validator/lib/isPostalCode.js";
import isURL from "validator/lib/isURL.js";
import { isCurrency } from "../parse/languages.ts";
import { isCountryCode, US_STATES } from "../parse/regions.ts";
import { isDated } from "../parse/types.ts";
import { namesLatitude, namesLongitude, namesPhone, namesPostcode } from "./names.ts";
import type { TypedColumn } from "./typing.ts";

// Unlike their neighbours these modules export an object, which Node and the bundle give as the default.
const defaultOf = <Export>(module: Export) => (module as { default?: Export }).default ?? module;
const isIBAN = defaultOf(iban);
export const isPostalCode = defaultOf(postalCode);

const SAMPLED_VALUES = 100;
/** A check digit fits one number in ten by chance, so this share leaves no doubt. */
const MIN_SHARE = 0.8;
const MIN_VALUES = 5;
/** Half the states have the code of a country, so short codes need a wider choice. */
const MIN_CODES = 10;

export const digitsOf = (text: string): string => text.replace(/\D/g, "");

const isWebAddress = (text: string) =>
  !/^\w+:\/\/\w+:?\/\//.test(text) &&
  isURL(text.replace(/(?<=\/\/[^/]+\/.*) /g, "%20"), {
    allow_underscores: true,
    allow_trailing_dot: true,
    validate_length: false,
  });

export interface Kind {
  noun: string;
  /** Whether a value is plainly of this kind, and whether one that stands among such is valid. */
  looksLike(text: string): boolean;
  isValid?(text: string): boolean;
  /** Outlines whose values are all valid, which saves testing each. */
  validOutline?: RegExp;
  isNamed?(name: string): boolean;
  minValues?: number;
}

const byValidity = (noun: string, isValid: (text: string) => boolean, minValues?: number): Kind => ({
  noun,
  looksLike: isValid,
  isValid,
  minValues,
});

const coordinate = (noun: string, limit: number, isNamed: Kind["isNamed"]): Kind => ({
  ...byValidity(noun, (text) => !(Math.abs(Number(text.replace(",", "."))) > limit)),
  isNamed,
});

/** The kinds of value that are known by their content. The first that fits a column is taken. */
export const KINDS = {
  email: {
    ...byValidity(
      "e-mail address",
      (text) => text.includes("@") && isEmail(text, { allow_display_name: true }),
    ),
    validOutline: /^(?=.{1,64}$)[Xx0_]+(?:[.+-][Xx0_]+)*@(?:[Xx0]+(?:-[Xx0]+)*\.)+[Xx]{2,}$/,
  },
  url: {
    noun: "web address",
    looksLike: (text) => /^(?:https?:\/\/|www\.)/i.test(text),
    isValid: isWebAddress,
  },
  iban: byValidity("IBAN", (text) => /^[A-Z]{2} ?\d\d/i.test(text) && isIBAN(text)),
  isbn: byValidity(
    "ISBN",
    (text) => /^(?:97[89][\d -]{10,14}|(?:\d[ -]?){9}[\dX])$/.test(text) && isISBN(text),
    MIN_CODES,
  ),
  gtin: byValidity(
    "barcode",
    (text) => /^(?:\d{8}|\d{12,14})$/.test(text) && isEAN(text.padStart(14, "0")),
    MIN_CODES,
  ),
  phone: {
    noun: "phone number",
    looksLike: (text) => /^[+(]?\d[\d ()./-]{5,}/.test(text),
    isNamed: namesPhone,
  },
  postcode: {
    noun: "postcode",
    looksLike: (text) => /^(?=.*\d)[\dA-Z][\dA-Z -]{2,9}$/i.test(text),
    isNamed: namesPostcode,
  },
  state: byValidity("state code", (text) => US_STATES.has(text), 2 * MIN_CODES),
  country: byValidity("country code", isCountryCode, MIN_CODES),
  currency: byValidity("currency code", (text) => /^[A-Z]{3}$/.test(text) && isCurrency(text)),
  latitude: coordinate("latitude", 90, namesLatitude),
  longitude: coordinate("longitude", 360, namesLongitude),
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as KindName[];

export const isCoordinate = (kind: KindName | undefined): boolean =>
  kind === "latitude" || kind === "longitude";

export function kindOfColumn({
  name,
  texts,
  majorityType,
  blanks,
  placeholders,
}: TypedColumn): KindName | undefined {
  if (isDated(majorityType)) return undefined;
  const step = Math.ceil(texts.size / SAMPLED_VALUES);
  const sample: string[] = [];
  for (let code = 1; code < texts.size; code += step)
    if (!blanks.includes(code) && !placeholders.includes(code)) sample.push(texts.at(code).trim());
  return KIND_NAMES.find((kindName) => {
    const { looksLike, isNamed = () => true, minValues = MIN_VALUES }: Kind = KINDS[kindName];
    const isPossible =
      sample.length >= minValues && isNamed(name) && (!isCoordinate(kindName) || majorityType === "decimal");
    return isPossible && sample.filter(looksLike).length >= MIN_SHARE * sample.length;
  });
}
