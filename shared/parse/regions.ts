import { memoize } from "../basics/lists.ts";
import { foldCase } from "./words.ts";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl"];

const regionNames = memoize(
  (language: string) => new Intl.DisplayNames(language, { type: "region", fallback: "none" }),
);

/** Whether a text is a two-letter code of ISO 3166. */
export const isCountryCode = (text: string): boolean =>
  /^[A-Z]{2}$/.test(text) && regionNames("en").of(text) !== undefined;

const countriesIn = memoize((language: string) => {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const names = codes.map((code) => regionNames(language).of(code));
  return new Map(names.flatMap((name, at) => (name ? [[foldCase(name), codes[at]]] : [])));
});

/** The two-letter code of the country that has this name in English, or if asked in any common language. */
export function countryNamed(name: string, inAnyLanguage = false): string | undefined {
  const folded = foldCase(name.trim());
  for (const language of inAnyLanguage ? LANGUAGES : ["en"]) {
    const code = countriesIn(language).get(folded);
    // Some codes are former ones, which `Locale` turns into today's.
    if (code) return new Intl.Locale("und", { region: code }).region ?? code;
  }
  return undefined;
}

/** The postal codes of the states, territories and armed forces of the United States. */
export const US_STATES: ReadonlySet<string> = new Set(
  (
    "AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR " +
    "PA RI SC SD TN TX UT VT VA WA WV WI WY AS GU MP PR VI UM FM MH PW AA AE AP"
  ).split(" "),
);
