import { countBy, sum } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { shapeOf } from "../../parse/shape.ts";
import { timestampForm, withoutClock } from "../../parse/timestamp.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import { plainValue } from "../../profile/display.ts";
import { namesCode } from "../../profile/names.ts";
import { usualOutline } from "../../profile/outlines.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import { commonestCodes } from "../../table/commonest.ts";
import { type Detector, type Faults, faultsOf, type Inspected } from "./fault.ts";
import { formsOf } from "./forms.ts";
import { habitsOf, isCareless } from "./near-misses.ts";
import { judgedForms } from "./second-form.ts";
import { otherUnitSpellings } from "./units.ts";

/** The share of a column that its format must cover, and the share from which a second one is a format too. */
const DOMINANT = 0.75;
const ESTABLISHED = 0.1;
const MIN_ROWS = 20;
const SAMPLED_VALUES = 2000;
/** The share of dates that must have one outline for their padding to count. */
const PADDED_DATES = 0.85;
/** Codes have a fixed width if this share of them has the same number of digits, and at least so many. */
const FIXED_WIDTH = { share: 0.9, digits: 4 };
const MIN_IN_USE = 5;
/** Codes mix letters and digits freely if this share of them differs from the usual in more places than that. */
const MIXED = { share: 0.05, places: 2 };

const anyDigits = (outline: string) => outline.replace(/0+/g, "0");
const anyDecimals = (outline: string) => outline.replace(/(?<![.0])(0+)\.0+(?![.0])/g, "$1.0");
const anyLengths = (outline: string) => anyDigits(outline).replace(/[Xx]+/g, "x");
const mailOrPunctuation = (outline: string) =>
  /^[^\s@,;]+@(?:[^\s@,;.]+\.)+[Xx]{2,}$/.test(outline) ? "@" : shapeOf(outline, false);
const anyCharacters = (outline: string) => outline.replace(/[Xx0]/g, "x");
const punctuation = (outline: string) => anyLengths(anyCharacters(outline));
/** The ways to see a pattern in an outline, from the finest to the coarsest. */
const LEVELS = [anyDecimals, anyDigits, anyLengths, mailOrPunctuation];

export const format: Detector = {
  kind: "format",
  importance: "low",
  showsUsual: true,
  phrase: () => ["is not written like the rest", "are not written like the rest"],
  find(inspected) {
    const { majorityType, role, present, kind } = inspected.column;
    // A known kind has been validated, and may rightly be written in several ways.
    if (present < MIN_ROWS || (kind && !isCareless(inspected.table))) return new Map();
    if (isDated(majorityType)) return otherDateSpellings(inspected);
    if (isNumeric(majorityType)) return otherWidths(inspected);
    const quantities = otherUnitSpellings(inspected);
    if (quantities) return quantities;
    const hasPattern = role === "code" || role === "identifier" || isAbbreviations(inspected);
    return hasPattern ? offPattern(inspected) : new Map();
  },
};

function otherDateSpellings(inspected: Inspected): Faults {
  const { column } = inspected;
  // Where days and months are padded with zeros, a short one has lost a digit.
  const [commonest = "", rows = 0] = formsOf(inspected, withoutClock).forms.at(0) ?? [];
  const isPadded =
    !/[Xx]|(?<!0)0(?!0)/.test(commonest) && rows >= PADDED_DATES * column.valid && hasPaddedDates(column);
  const spellingOf = (outline: string) =>
    isPadded ? withoutClock(outline) : timestampForm(outline, column.dateOrder ?? "mdy")?.spelling;
  const { forms, codesOf } = formsOf(inspected, spellingOf);
  const usual = forms.at(0)?.[0];
  const usualSpelling = timestampForm(commonest, column.dateOrder ?? "mdy")?.spelling;
  const lacksOnlyZero = (code: number) =>
    timestampForm(
      withoutClock(column.outlines.texts.at(column.outlines.ofCode[code])),
      column.dateOrder ?? "mdy",
    )?.spelling === usualSpelling;
  const isIso = commonest === "0000-00-00";
  return faultsOf(
    // An impossible date can have the outline of a real one. It is reported as invalid.
    [...codesOf((form) => form !== usual)].filter((code) => !Number.isNaN(column.values[code])),
    (code) => ({
      standing: lacksOnlyZero(code) && !isCareless(inspected.table) ? "note" : undefined,
      suggestion:
        isIso && !column.alternativeParse
          ? likely(String(plainValue(column, column.values[code])))
          : undefined,
    }),
  );
}

const hasPaddedDates = ({ texts, counts, valid }: ColumnProfile) =>
  codesWhere({ counts: counts.subarray(0, SAMPLED_VALUES) }, (code) =>
    /(?:^|[-/.])0\d(?!\d)/.test(texts.at(code)),
  ).length >
  Math.min(valid, counts.length, SAMPLED_VALUES) / 10;

/** Codes in digits that have lost or gained one. A count that merely grows past a power of ten has not. */
function otherWidths(inspected: Inspected): Faults {
  const { role, values, statistics } = inspected.column;
  if ((role !== "code" && role !== "identifier") || !statistics) return new Map();
  const { forms, total, codesOf } = formsOf(inspected, (outline) => /^0+/.exec(outline)?.[0]);
  const [usual = "", rows = 0] = forms.at(0) ?? [];
  const [least, most] = [10 ** (usual.length - 1), 10 ** usual.length];
  const spread = statistics.q3 - statistics.q1;
  const isClear = (code: number) =>
    values[code] < least ? statistics.q1 - spread > least : statistics.q3 + spread < most;
  const hasFixedWidth = rows >= FIXED_WIDTH.share * total && usual.length >= FIXED_WIDTH.digits;
  // Postcodes below 10000 have lost their zero, which is the spreadsheet's doing and just as wrong.
  const odd = hasFixedWidth ? [...codesOf((form) => form !== usual)].filter(isClear) : [];
  return judgedForms(inspected, odd, namesCode(inspected.column.name));
}

/** Values that break the column's pattern, at the finest level at which it has one. */
function offPattern(inspected: Inspected): Faults {
  const { column } = inspected;
  for (const level of mixesLettersAndDigits(inspected) ? [punctuation] : LEVELS) {
    const { forms, total, codesOf } = formsOf(inspected, level);
    const [usual = "", usualRows = 0] = forms.at(0) ?? [];
    const isTooFineForMail = usual !== "@" && column.outlines.texts.size > 2 && isMail(column);
    if (usualRows < DOMINANT * total || isTooFineForMail) continue;
    const kept = new Set(
      forms.filter(([form, rows]) => form === usual || rows >= ESTABLISHED * total).map(([form]) => form),
    );
    const hasOtherWidths = forms.some(
      ([form = ""]) => form !== usual && anyDigits(form) === anyDigits(usual),
    );
    if (level === anyDecimals && hasOtherWidths && countsUp(column)) continue;
    const odd = [...codesOf((form) => !kept.has(form))].filter(
      (code) => !isInUse(column, code) || isAbbreviations(inspected),
    );
    return judgedForms(inspected, odd, true);
  }
  return new Map();
}

/** Many codes have letters where most have digits, and in more places than a slip of the hand explains. */
function mixesLettersAndDigits(inspected: Inspected): boolean {
  const { forms, total } = formsOf(inspected, (outline) => outline);
  const [usual = ""] = forms.at(0) ?? [];
  const isMix = (form = "") =>
    anyCharacters(form) === anyCharacters(usual) &&
    [...form].filter((sign, at) => (sign === "0") !== (usual[at] === "0")).length > MIXED.places;
  const mixes = forms.filter(([form]) => isMix(form));
  return mixes.length > 1 && sum(mixes.map(([, rows]) => rows)) >= MIXED.share * total;
}

/** Capitals of one length, as states and currencies are. Their typos are too short to tell, except by length. */
function isAbbreviations({ column, table }: Inspected): boolean {
  const { outlines, role, distinct } = column;
  const usual = commonestCodes(outlines.counts, 1).map((outline) => outlines.texts.at(outline));
  return (
    role === "category" && /^X{2,3}$/.test(usual.join()) && distinct > MIN_ROWS && habitsOf(table).has("edit")
  );
}

const isMail = ({ outlines }: ColumnProfile) => outlines.texts.at(usualOutline(outlines)).includes("@");

/** Numbers that are not padded grow a digit as they count up, so that `A-9` and `A-10` are both in order. */
function countsUp({ texts, distinct }: ColumnProfile): boolean {
  const step = Math.ceil(distinct / SAMPLED_VALUES);
  const numbers = Array.from(
    { length: Math.floor(distinct / step) },
    (_, at) => /\d+(?=\D*$)/.exec(texts.at(1 + at * step))?.[0] ?? "",
  );
  const widths = countBy(numbers, ({ length }) => length);
  const [usual = 0] = widths.at(0) ?? [];
  const isPadded =
    numbers.filter((number) => number.length === usual && number.startsWith("0")).length >
    numbers.length / 100;
  const others = numbers.filter(({ length }) => length !== usual && length > 0).length;
  const atEdge = numbers.filter((number) => number.length === usual && /^(?:10|99)/.test(number)).length;
  // A counter has about as many numbers just above a power of ten as just below it. A sample is too thin to test
  // that.
  const goesOnPastEdge = step > 1 || others * 4 >= 3 * atEdge + 8;
  return !isPadded && atEdge > 0 && others > 0 && goesOnPastEdge;
}

/** A value that is as frequent as the average one is taken as valid, whatever its form. */
const isInUse = ({ counts, present, distinct }: ColumnProfile, code: number) =>
  counts[code] >= Math.max(MIN_IN_USE, present / distinct);
