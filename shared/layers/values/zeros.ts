import { countBy } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { countryNamed } from "../../parse/regions.ts";
import { rowsIn } from "../../profile/basic.ts";
import { codesByOutline, usualOutline } from "../../profile/outlines.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import { commonestCode, commonestCodes } from "../../table/commonest.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { type Detector, faultsAmong, faultsOf } from "./fault.ts";

const lostZeros = {
  kind: "damaged",
  subject: "zeros",
  importance: "medium",
  phrase: () => ["has lost its leading zero", "have lost their leading zeros"],
} satisfies Partial<Detector>;

/** Postcodes that are all digits have one width in each country. */
const POSTCODE_WIDTHS = [5, 8];
const MIN_FULL_WIDTH = 0.6;
const LOCAL_SHARE = 0.2;
const COMMON_COUNTRIES = 5;

export const unpaddedPostcodes: Detector = {
  ...lostZeros,
  find({ column }) {
    if (column.kind !== "postcode") return new Map();
    const { outlines, present, texts } = column;
    const usual = usualOutline(outlines);
    const width = outlines.texts.lengthAt(usual);
    const isFixed =
      /^0+$/.test(outlines.texts.at(usual)) &&
      POSTCODE_WIDTHS.includes(width) &&
      outlines.counts[usual] >= MIN_FULL_WIDTH * present;
    const isShort = (outline: string) =>
      /^0+$/.test(outline) && outline.length < width && outline.length >= width - 2;
    // Addresses abroad have other widths, and other forms besides.
    const abroad = codesByOutline(outlines, (outline) => /[Xx]/.test(outline) && outline.includes("0"));
    const startOf = (code: number) => texts.at(code).slice(0, 2);
    const suspects = isFixed
      ? codesByOutline(outlines, isShort).filter((code) => !startOf(code).startsWith("0"))
      : [];
    // One that begins as much of the column does has lost some later digit.
    const full = suspects.length > 0 ? codesByOutline(outlines, (outline) => outline.length === width) : [];
    const rowsByStart = new Map(countBy(full, startOf, (code) => column.counts[code]));
    const short = suspects.filter((code) => (rowsByStart.get(startOf(code)) ?? 0) < LOCAL_SHARE * present);
    if (rowsIn(column, abroad) > rowsIn(column, short) / 2) return new Map();
    // Where the others keep their zeros, a short one has lost some other digit.
    const keepsZeros =
      short.length > 0 && codesWhere(column, (code) => texts.at(code).startsWith("0")).length > short.length;
    const isLoneSlip = short.length === 1 && (column.statistics?.q1 ?? 0) > 3 * 10 ** (width - 1);
    return faultsOf(keepsZeros || isLoneSlip ? [] : short, (code) => ({
      suggestion: likely(texts.at(code).padStart(width, "0")),
    }));
  },
  narrow(rows, { table }) {
    const country = table.columns.find(isOfCountries);
    if (!country) return rows;
    const home = commonestCode(country.counts);
    return rows.filter((row) => country.codes[row] === home || country.codes[row] === NULL);
  },
};

/** Half the states of the USA have the code of a country, so a list of codes must be known as one of countries. */
function isOfCountries({ kind, role, texts, counts }: ColumnProfile): boolean {
  if (kind === "country" || role !== "category") return kind === "country";
  const names = commonestCodes(counts, COMMON_COUNTRIES).map((code) => texts.at(code));
  return names.filter((name) => countryNamed(name, true)).length > names.length / 2;
}

/** Ids are padded if so many have a zero in front, and they have few forms. */
const PADDED = { values: 10, forms: 8 };

/** Ids of digits that are shorter than the one width to which the others are padded. */
export const unpaddedIds: Detector = {
  ...lostZeros,
  find({ column }) {
    const { role, kind, majorityType, outlines, texts } = column;
    const forms =
      role === "identifier" &&
      kind !== "postcode" &&
      majorityType === "text" &&
      outlines.texts.size <= PADDED.forms
        ? outlines.texts.all().slice(1)
        : [];
    if (forms.length < 2 || !forms.every((form) => /^0+$/.test(form))) return new Map();
    const width = Math.max(...forms.map(({ length }) => length));
    const padded = codesWhere(column, (code) => texts.at(code).startsWith("0"));
    if (padded.length < PADDED.values || padded.some((code) => texts.lengthAt(code) !== width))
      return new Map();
    return faultsAmong(
      column,
      codesByOutline(outlines, ({ length }) => length < width),
      (text) => ({ suggestion: likely(text.padStart(width, "0")) }),
    );
  },
};
