import * as z from "zod";
import { list } from "../../basics/wording.ts";
import { tidy } from "../../parse/words.ts";
import { defineRule, eachText, one } from "../definition.ts";

const PARTS = ["road", "city", "postcode", "country"] as const;

const WORD = /\p{L}{2}/u;
const POSTCODE = /(?<!\d)\d{4,6}(?!\d)|\b[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}\b|\b[a-z]\d[a-z] ?\d[a-z]\d\b/i;

/** Names in common use beside those that the platform knows. */
const OTHER_COUNTRY_NAMES =
  "USA,US,United States of America,UK,Great Britain,England,Scotland,Wales,Northern Ireland,UAE,Turkey,Czech Republic," +
  "Ivory Coast,Hong Kong,Macao,Macau,Myanmar,Burma,Congo,Republic of the Congo,Democratic Republic of the Congo," +
  "Palestine,Swaziland,East Timor,Cabo Verde,Viet Nam,Russian Federation,Korea,Republic of Korea,Holland";

const plain = (name: string) =>
  tidy(
    name
      .normalize("NFD")
      .toLowerCase()
      .replaceAll("&", "and")
      .replace(/[^a-z\d\s]/g, ""),
  )
    .replace(/^the /, "")
    .replace(/^saint /, "st ");

function countryNames(): Set<string> {
  const regions = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const known = letters.flatMap((first) => letters.flatMap((second) => regions.of(first + second) ?? []));
  return new Set([...known, ...OTHER_COUNTRY_NAMES.split(",")].map(plain));
}

function partsOf(address: string, countries: ReadonlySet<string>): Record<(typeof PARTS)[number], boolean> {
  const [first = "", ...later] = address.split(/[,\r\n]/).filter((piece) => piece.trim());
  const isTown = (piece: string) => {
    const rest = piece.replace(POSTCODE, "");
    return WORD.test(rest) && !countries.has(plain(rest));
  };
  return {
    road: WORD.test(first) && /\d/.test(first),
    city: later.some(isTown),
    postcode: later.some((piece) => POSTCODE.test(piece)),
    country: countries.has(plain(later.at(-1) ?? first)),
  };
}

export const isAddress = defineRule({
  type: "isAddress",
  title: "Is an address",
  synonyms: ["postal address"],
  about: "The text has the form of an address with those parts. Whether it exists is not looked up.",
  dimension: "conformity",
  weight: 3,
  columns: one("text"),
  params: z.strictObject({
    parts: z.array(z.enum(PARTS)).min(1).default(["road", "city", "postcode"]).describe("Parts"),
  }),
  sentence: ([column], { parts }) => `${column} must be an address with ${list(parts)}`,
  rows({ columns: [column] }, { parts }) {
    const countries = countryNames();
    return eachText(column, (text) => {
      const has = partsOf(text, countries);
      return parts.every((part) => has[part]);
    });
  },
});
