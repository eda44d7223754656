import { countBy } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { readNumber } from "../../parse/number.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { areSerialDates, mayBeCodes } from "../../profile/roles.ts";
import { cellAt, codesWhere, rowsWith } from "../../table/column.ts";
import { commonestCodes } from "../../table/commonest.ts";
import { type Detector, faultsOf, type Inspected } from "./fault.ts";
import { isCareless } from "./near-misses.ts";
import { likelyMeant } from "./vocabulary.ts";

/** In a column without a type, a form with digits that this many rows have is a second format, such as `12a` among house numbers. */
const SECOND_FORMAT = 0.04;
/** The share of a marker's rows in which another column has it too. */
const SHARED_MARKS = 0.7;
/** Words that this many rows of a column have, and this share, were put there on purpose. */
const CONVENTION = { rows: 8, share: 0.005 };
/** The end of a rating scale, as in `1 (Never)` or `5 - Very good`. */
const LABELLED = /^\d\d? ?(?:\(|[-–=:] ?)\p{L}{3}/u;
/** A word that so many rows have in place of a date says that there is none, as `ongoing` does. */
const OPEN_END_ROWS = 3;
/** Two days or months with a dash, a word or a sign between them, and a year at the end: `7-8 May 2026`, `1/5/26 to 3/5/26`. */
const PERIOD =
  /^(?:\d\d?\p{L}{0,2} ?[-–/&] ?\d\d?\p{L}{0,2} \p{L}{3}|.{2,}\s(?:[-–&]|\p{Ll}{1,5})\s.*[\d\p{L}][-/. ]).*\d\d\s*$/u;
const LONGEST_PERIOD = 60;
/** So many different numbers with a letter behind them are house numbers or the like. */
const MIN_SUFFIXED = 3;
/** So many different letters amid numbers are slips of the hand. */
const MIN_STRAY_LETTERS = 6;
/** An O for a zero or an l for a one, as in `1O00`. */
const LETTER_FOR_DIGIT = /^\d+[Ol]\d+$/;

export const invalid: Detector = {
  kind: "invalid",
  importance: "medium",
  phrase({ majorityType }) {
    if (majorityType === "boolean") return ["is neither yes nor no", "are neither yes nor no"];
    const kind = isNumeric(majorityType) ? "number" : isDated(majorityType) ? "date" : "time";
    return [`is not a ${kind}`, `are not ${kind}s`];
  },
  find(inspected) {
    const { table, column, isTaken } = inspected;
    const { type, majorityType, values, blanks, kind } = column;
    const isLabel = kind === "postcode" || kind === "phone";
    if (
      majorityType === "text" ||
      column.valid + column.nulls === table.rows ||
      (type === "text" && majorityType === "boolean") ||
      (isLabel && !isCareless(table))
    )
      return new Map();
    const codes = codesWhere(
      column,
      (code) =>
        Number.isNaN(values[code]) &&
        !isTaken(code) &&
        !blanks.includes(code) &&
        !isSecondFormat(column, code) &&
        !isMarker(inspected, code),
    );
    if (codes.length === 0) return new Map();
    const mended = withoutStrayLetters(column, codes);
    if (isCareless(table) || mended.size > 0)
      return faultsOf(codes, (code) => ({
        suggestion: likely(mended.get(code)) ?? likelyMeant(inspected, code),
      }));
    const mayBeMeant = deliberateAmong(inspected, codes);
    return faultsOf(codes, (code) => ({ standing: mayBeMeant(code) ? "note" : undefined }));
  },
};

/** Where many numbers have a letter in their midst, those that are of the usual size without it. */
function withoutStrayLetters(
  { texts, statistics, majorityType, decimal }: ColumnProfile,
  codes: Int32Array,
): Map<number, string> {
  const strays = [...codes].filter((code) => /^[\d.,]*\p{Ll}[\d.,]+$/u.test(texts.at(code)));
  const letters = new Set(strays.map((code) => texts.at(code).replace(/\P{L}/gu, "")));
  if (!statistics || !isNumeric(majorityType) || letters.size < MIN_STRAY_LETTERS) return new Map();
  const { q1, q3 } = statistics;
  return new Map(
    strays.flatMap((code) => {
      const text = texts.at(code).replace(/\p{L}/u, "");
      const value = readNumber(text, decimal);
      return value >= q1 / 2 && value <= 2 * q3 ? [[code, text] as const] : [];
    }),
  );
}

function isSecondFormat({ type, majorityType, outlines, present }: ColumnProfile, code: number): boolean {
  const outline = outlines.ofCode[code];
  return (
    type === "text" &&
    isNumeric(majorityType) &&
    outlines.counts[outline] >= SECOND_FORMAT * present &&
    outlines.texts.at(outline).includes("0")
  );
}

/** A letter or two that fills the same rows in several columns is a deliberate mark, such as `s` for suppressed. */
function isMarker({ table, column }: Inspected, code: number): boolean {
  const text = column.texts.at(code);
  const isCommon = column.counts[code] >= SECOND_FORMAT * column.present;
  if (column.type !== "text" || !isCommon || !/^\D{1,3}$/.test(text)) return false;
  const rows = rowsWith(column, [code]);
  return table.columns.some(
    (other) =>
      other !== column &&
      rows.filter((row) => cellAt(other, row) === text).length > SHARED_MARKS * rows.length,
  );
}

/** What may be meant, since it says something that one number or date cannot. */
function deliberateAmong({ table, column }: Inspected, codes: Int32Array): (code: number) => boolean {
  const { texts, counts, present, majorityType, role, type, outlines } = column;
  const isWord = (code: number) => !/\d/.test(texts.at(code));
  const isFrequent = (rows: number) => rows >= Math.max(CONVENTION.rows, CONVENTION.share * present);
  const neighbours = table.columns.filter(
    (other) => other.majorityType === majorityType && other.type === "text",
  );
  const isWorded = (code: number) =>
    isNumeric(majorityType) && /\p{L}{3}/u.test(texts.at(code)) && texts.at(code).trim().includes(" ");
  const isConvention = (code: number) =>
    (isWord(code) || isWorded(code)) &&
    (isFrequent(counts[code]) ||
      neighbours.some((other) =>
        commonestCodes(other.counts, 20).some(
          (common) => other.texts.at(common) === texts.at(code) && isFrequent(other.counts[common]),
        ),
      ));
  if (!isNumeric(majorityType)) {
    // Codes that often pass for dates by chance, or dates of which many give only a month or a year.
    const isOfAnotherSort = (code: number) =>
      type === "text" && outlines.counts[outlines.ofCode[code]] >= SECOND_FORMAT * present;
    const isPartial = (code: number) =>
      /^\s*(?:\d\d?[-/.])?(?:1[5-9]|20)\d\d(?:-\d\d)?\s*$/.test(texts.at(code));
    const isPeriod = (code: number) => texts.lengthAt(code) <= LONGEST_PERIOD && PERIOD.test(texts.at(code));
    return (code) =>
      isConvention(code) ||
      (isWord(code) && counts[code] >= OPEN_END_ROWS) ||
      isPeriod(code) ||
      isOfAnotherSort(code) ||
      isPartial(code) ||
      (majorityType === "boolean" && isWord(code) && texts.lengthAt(code) > 5);
  }
  const isSuffixed = (code: number) => /^\d+ ?[-/]? ?\p{L}{1,3}$/u.test(texts.at(code));
  const areLabels =
    mayBeCodes(column) ||
    codesWhere(column, (code) => Number.isNaN(column.values[code])).some((code) =>
      isSecondFormat(column, code),
    ) ||
    (role !== "measurement" && role !== "year") ||
    (majorityType === "integer" && codes.filter(isSuffixed).length >= MIN_SUFFIXED);
  const prefixOf = (code: number) =>
    /^[\w-]*\d[\w-]*$/.test(texts.at(code)) ? /^\D*/.exec(texts.at(code))?.[0] : undefined;
  const prefixes = new Map(countBy(codes, prefixOf));
  return (code) => {
    const text = texts.at(code).trim();
    // Many values with one prefix are ids of another series.
    if (prefixOf(code) && (prefixes.get(prefixOf(code)) ?? 0) >= CONVENTION.rows) return true;
    const isLimit = /^(?:[<>≤≥~]=?\s*[\d.,]+|[\d.,]+\s*\+|\d{3}0s)$/.test(text);
    const isDate = /^\d+[-/]\d+[-/]\d+/.test(text);
    const isSeveral = /^\d[\d.]*(?:(?:\s*[-–;/|&+]\s*|, )\d[\d.]*)+$/.test(text) && !isDate;
    const isLabel = areLabels && !isWord(code) && !isDate && !LETTER_FOR_DIGIT.test(text);
    return (
      (isDate && areSerialDates(column)) ||
      isLimit ||
      LABELLED.test(text) ||
      isSeveral ||
      isConvention(code) ||
      isLabel
    );
  };
}
