import { countBy, maxBy } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { DAY, fromSerial, isoDate } from "../../parse/calendar.ts";
import { monthNamed } from "../../parse/languages.ts";
import { isDated } from "../../parse/types.ts";
import { rowsIn } from "../../profile/basic.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import { parseColumn } from "../../profile/parse-column.ts";
import { statisticsOf } from "../../profile/statistics.ts";
import { TYPED_PERCENT } from "../../profile/typing.ts";
import { codesWhere, codesWithAtLeast } from "../../table/column.ts";
import { type Detector, faultsAmong, faultsOf } from "./fault.ts";

// What a spreadsheet does to a file that is opened and saved again. Each has a signature.

const damage = { kind: "damaged", importance: "high" } as const;

export const formulaErrors: Detector = {
  ...damage,
  subject: "formula",
  phrase: () => ["is the error of a formula", "are errors of a formula"],
  find: ({ column }) =>
    faultsAmong(
      column,
      codesByOutline(column.outlines, (outline) => /^\s*#[X¡¿][X/0]+[!?]\s*$/.test(outline)),
      () => ({}),
    ),
};

export const overflows: Detector = {
  ...damage,
  subject: "overflow",
  phrase: () => ["has hashes in place of its digits", "have hashes in place of their digits"],
  remark: "That is how a number shows where its column or format is too narrow.",
  find: ({ column }) =>
    faultsOf(
      column.majorityType === "text"
        ? []
        : codesByOutline(column.outlines, (outline) => /###/.test(outline) && !outline.includes("0")),
    ),
};

const MAX_ID_LENGTHS = 5;

export const exponents: Detector = {
  ...damage,
  subject: "exponent",
  phrase: () => ["has lost its last digits", "have lost their last digits"],
  remark: "A spreadsheet writes long numbers so. Export the column as text.",
  find({ column }) {
    const scientific = codesByOutline(column.outlines, (outline) => /^0(?:[.,]0{1,5})?X\+00$/.test(outline));
    // Long ids are about equally long, and measurements are not.
    const powers = new Set(Array.from(scientific, (code) => column.texts.at(code).slice(-2)));
    if (column.hasStoredNumbers || powers.size > MAX_ID_LENGTHS) return new Map();
    return faultsAmong(column, scientific, (text) => /E\+(?:1[1-9]|2\d)$/.test(text) && {});
  },
};

/** In more of a column than this, a day or year with a month is what the column holds. */
const MAX_ACCIDENTS = 0.5;

export const accidentalDates: Detector = {
  ...damage,
  subject: "date",
  phrase: () => ["seems to have been turned into a date", "seem to have been turned into dates"],
  remark: "A spreadsheet does that to codes, ranges and fractions.",
  find({ column }) {
    if (isDated(column.majorityType)) return new Map();
    const suspects = codesByOutline(column.outlines, (outline) => /^(?:00?-Xxx|Xxx-00)$/.test(outline));
    const faults = faultsAmong(column, suspects, (text) => monthNamed(text.replace(/[-\d]/g, "")) > 0 && {});
    const withYears = codesByOutline(
      column.outlines,
      (outline) => faults.size > 0 && /0000|0[-/.]0+[-/.]0/.test(outline),
    );
    const isOfDates = rowsIn(column, [...faults.keys(), ...withYears]) > MAX_ACCIDENTS * column.present;
    return isOfDates ? new Map() : faults;
  },
};

/** The numbers lie within so many days of the written dates, of which there are at least so many. */
const AMONG_DATES = { days: 366, values: 5 };

export const numberedDates: Detector = {
  ...damage,
  subject: "serial",
  phrase: () => ["is a date's serial number", "are serial numbers of dates"],
  remark: "A spreadsheet shows a date so in a cell that is formatted as a number.",
  find({ column }) {
    const { outlines, present, valid, decimal = ".", dateOrder = "mdy" } = column;
    const serials = valid < present ? codesByOutline(outlines, (outline) => outline === "00000") : [];
    const minValid = Math.max(AMONG_DATES.values, (TYPED_PERCENT * present) / 100 - rowsIn(column, serials));
    const written =
      serials.length > 0 && parseColumn(column, "timestamp", { decimal, dateOrder }, { minValid });
    const range = written && written.valid >= minValid && statisticsOf(written, column);
    if (!range) return new Map();
    const isIso =
      rowsIn(
        column,
        codesByOutline(outlines, (outline) => outline === "0000-00-00"),
      ) >
      written.valid / 2;
    return faultsAmong(column, serials, (text) => {
      const day = fromSerial(Number(text));
      const isAmong = Math.max(range.min - day, day - range.max) <= AMONG_DATES.days * DAY;
      return isAmong && { suggestion: likely(isIso ? isoDate(day) : undefined) };
    });
  },
};

const MIN_DRAGGED = 6;

export const dragged: Detector = {
  ...damage,
  subject: "dragged",
  phrase: () => [
    "counts up from a value that was dragged down",
    "count up from a value that was dragged down",
  ],
  find({ column }) {
    const { counts, texts, present, majorityType } = column;
    const least = Math.max(MIN_DRAGGED, present / 10);
    if (majorityType !== "text") return new Map();
    const usuals = codesWithAtLeast(column, least);
    const singles = usuals.length > 0 ? codesWhere(column, (code) => counts[code] === 1) : [];
    if (singles.length < MIN_DRAGGED || singles.length > present / 2) return new Map();
    const lone = new Map(Array.from(singles, (code) => [texts.at(code), code]));
    const next = (text: string) =>
      text.replace(/(?<=\p{L}\D*)\d+$/u, (number) =>
        String(BigInt(number) + 1n).padStart(number.length, "0"),
      );
    const faults = faultsOf([]);
    for (const usual of usuals) {
      const run: number[] = [];
      for (let text = next(texts.at(usual)); lone.has(text); text = next(text)) run.push(lone.get(text) ?? 0);
      if (run.length >= MIN_DRAGGED)
        for (const code of run) faults.set(code, { suggestion: likely(texts.at(usual)) });
    }
    return faults;
  },
};

const MIN_SWAPPED = 5;

/** Given day-first dates, a month-first spreadsheet makes dates of those that it can, and leaves the rest as text. */
export const swappedDates: Detector = {
  ...damage,
  subject: "swapped",
  phrase: () => ["seems to have its day and month swapped", "seem to have their day and month swapped"],
  remark:
    "A spreadsheet stored these as dates, and left as text all that it could not read in its own order.",
  find({ column }) {
    if (!isDated(column.majorityType) || !column.dateOrder) return new Map();
    const dayOf = (code: number) => new Date(column.values[code]).getUTCDate();
    const stored = codesByOutline(column.outlines, (outline) => outline.startsWith("0000-"));
    const typed =
      stored.length < MIN_SWAPPED
        ? []
        : codesByOutline(column.outlines, (outline) => /^00?[-/.]/.test(outline));
    const isSplit =
      typed.length >= MIN_SWAPPED &&
      stored.every((code) => dayOf(code) <= 12) &&
      !typed.some((code) => dayOf(code) <= 12);
    const swapped = (text: string) => text.replace(/-(\d\d)-(\d\d)/, "-$2-$1");
    return faultsAmong(
      column,
      isSplit ? stored : [],
      (text) => swapped(text) !== text && { suggestion: likely(swapped(text)) },
    );
  },
};

/** Fields of databases have round widths. */
const WIDTHS = [
  15, 16, 20, 24, 25, 30, 32, 35, 40, 45, 48, 50, 60, 64, 70, 75, 80, 100, 120, 128, 150, 200, 250, 254, 255,
  256, 500,
];
const PILE = { values: 8, categories: 5, times: 5 };

/** Texts pile up at the width to which they were cut. */
export const cutOff: Detector = {
  ...damage,
  importance: "low",
  subject: "cut",
  phrase: ({ texts }) => {
    const width = maxBy(texts.all(), ({ length }) => length)?.length;
    return [`seems to be cut off at ${width} characters`, `seem to be cut off at ${width} characters`];
  },
  find({ column }) {
    const { role, texts, distinct, outlines } = column;
    if (role !== "name" && role !== "prose" && role !== "category") return new Map();
    const rowsByLength = countBy(
      codesWhere(outlines),
      (outline) => outlines.texts.at(outline).length,
      (outline) => outlines.counts[outline],
    );
    const width = maxBy(rowsByLength, ([length]) => length)?.[0] ?? 0;
    if (!WIDTHS.includes(width)) return new Map();
    const ofLength = (length: number) => codesByOutline(outlines, (outline) => outline.length === length);
    const full = ofLength(width).filter((code) => /\S \S/.test(texts.at(code)));
    const shorter = [2, 3, 4].flatMap((less) => ofLength(width - less)).length / 3;
    // Texts that are padded, or all written to one pattern, have one width too.
    const isPadded = full.filter((code) => texts.at(code).endsWith(" ")).length > full.length / 2;
    const isPatterned = new Set(full.map((code) => outlines.ofCode[code])).size <= full.length / 2;
    const least = role === "category" ? PILE.categories : PILE.values;
    const isPile = full.length >= Math.max(least, PILE.times * shorter) && full.length < distinct;
    // Dots at the end show that it was shortened on purpose.
    return faultsAmong(column, isPile && !isPadded && !isPatterned ? full : [], (text) => ({
      standing: /(?:\.{3}|…)\W?$/.test(text) ? "note" : undefined,
    }));
  },
};
