import { HOUR, midnight } from "./calendar.ts";
import { monthNamed, weekdayNamed } from "./languages.ts";
import { digitsAt, type Reader, type Span, spansOf } from "./reader.ts";
import { outlineOf } from "./shape.ts";

export const DATE_ORDERS = ["mdy", "dmy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface TimestampForm {
  read: Reader;
  hasTime: boolean;
  hasZone: boolean;
  /** Whether day and month are bare numbers, so that only the order tells them apart. */
  needsOrder: boolean;
  hasShortYear: boolean;
  /** Alike for forms that differ only in the width of their numbers, or in having a time. */
  spelling: string;
}

/** Two-digit years stand for 1969 to 2068, unless their column shows otherwise. */
export const FIRST_SHORT_YEAR = 69;
/** Abbreviations that `Intl` does not write. */
const LONGER_WEEKDAYS = /^(?:tues|thurs?)$/i;
/** A timetable counts the hours of a day on past its midnight. */
const HOURS_IN_TIMETABLE = 48;

// These patterns match outlines, where `x` is any letter and `0` any digit.
const CLOCK =
  "(?<hour>00?):(?<minute>00)(?::(?<second>00)(?:[.,](?<fraction>0{1,9}))?)?(?:\\s?(?<half>xx|x\\.x\\.))??";
const ZONE = "(?:\\s?(?<utc>x|xxx))?(?:\\s?(?<sign>[-+])(?<zoneHours>00)(?::?(?<zoneMinutes>00))?)?";
const WEEKDAY = "(?:(?<weekday>x{2,12})\\.?,?\\s)?";
const SPELLINGS = [
  "(?<year>0000)(?<by>[-/.])(?<month>00?)\\k<by>(?<day>00?)",
  "(?<first>00?)(?<by>[-/.])(?<next>00?)\\k<by>(?<year>0000)",
  "(?<first>00?)(?<by>/)(?<next>00?)/(?<year>00)",
  `${WEEKDAY}(?<day>00?)(?<nth>xx|\\.)?(?<by>[-/. ]?)(?<name>x{3,12})\\.?,?\\k<by>(?<year>0000|00)`,
  `${WEEKDAY}(?<name>x{3,9})\\.?(?<by>[-/ ])(?<day>00?)(?<nth>xx)?(?:,? |,|\\k<by>)(?<year>0000|00)`,
  "(?<year>0000)(?<by>[-/ ])(?<name>x{3,9})\\k<by>(?<day>00?)",
  // With dots or dashes, only full widths tell a date from a version number.
  "(?<first>00)(?<by>[-.])(?<next>00)\\k<by>(?<year>00)",
  `${WEEKDAY}(?<day>00?)(?<by> )xx (?<name>x{3,12})\\.? xx (?<year>0000)`,
  "(?<day>00?)\\.(?<by> )(?<month>00?)\\. (?<year>0000)",
  "(?<year>0000)\\.(?<by> )(?<month>00?)\\. (?<day>00?)\\.?",
  "(?<year>0000)(?<by>x)(?<month>00?)x(?<day>00?)(?<dayWord>x)",
].map((date) => new RegExp(`^\\s*${date}(?:(?:(?<t>x)|,?\\s+)${CLOCK}${ZONE})?\\s*$`, "di"));
const TIME = new RegExp(`^\\s*${CLOCK}\\s*$`, "di");

type Spans = Partial<Record<string, Span>>;

/** How to read the dates and timestamps of an outline, if that is what they are. */
export function timestampForm(outline: string, order: DateOrder): TimestampForm | undefined {
  for (const [spelling, pattern] of SPELLINGS.entries()) {
    const spans = spansOf(pattern, outline);
    if (!spans) continue;
    // Nobody writes the month first between dots with a short year.
    const isDayFirst = order === "mdy" && /^\s*00\.00\.00(?!0)/.test(outline);
    const readDay = dayReader(spans, isDayFirst ? "dmy" : order);
    if (!readDay) return undefined;
    const readClock = clockReader(spans);
    const readOffset = offsetReader(spans);
    const { t, by = [0, 0] } = spans;
    return {
      hasTime: readClock !== undefined,
      hasZone: Boolean(spans.utc ?? spans.sign),
      needsOrder: spans.first !== undefined && !isDayFirst,
      hasShortYear: spans.year !== undefined && spans.year[1] - spans.year[0] === 2,
      spelling: spelling + outline.slice(...by),
      read(text) {
        if (!readClock) return readDay(text);
        const isJoinedWell = !t || "Tt".includes(text[t[0]]);
        return isJoinedWell ? readDay(text) + readClock(text) - readOffset(text) : Number.NaN;
      },
    };
  }
  return undefined;
}

/** The outline of a timestamp's date. */
export const withoutClock = (outline: string): string => outline.replace(/(?:[Xx]|,?\s+)00?:00.*/, "");

export function timeReader(outline: string): Reader | undefined {
  const spans = spansOf(TIME, outline);
  return spans && clockReader(spans, spans.second ? HOURS_IN_TIMETABLE : 24);
}

export const readTimestamp = (text: string, order: DateOrder = "ymd"): number =>
  timestampForm(outlineOf(text), order)?.read(text) ?? Number.NaN;

function dayReader(spans: Spans, order: DateOrder): Reader | undefined {
  const { first, next, name, nth, weekday, dayWord } = spans;
  let { year, month, day } = spans;
  if (first && order === "ymd") [year, month, day] = [first, next, year];
  else if (first) [month, day] = order === "mdy" ? [first, next] : [next, first];
  if (!year || !day) return undefined;
  const isShortYear = year[1] - year[0] <= 2;

  return (text) => {
    if (weekday && !weekdayNamed(text.slice(...weekday)) && !LONGER_WEEKDAYS.test(text.slice(...weekday)))
      return Number.NaN;
    if (dayWord && !"日일".includes(text[dayWord[0]])) return Number.NaN;
    if (nth && !/^(?:st|nd|rd|th|er|\.)$/i.test(text.slice(...nth))) return Number.NaN;
    const written = digitsAt(text, year);
    const century = isShortYear ? (written >= FIRST_SHORT_YEAR ? 1900 : 2000) : 0;
    const monthNumber = month ? digitsAt(text, month) : name && monthNamed(text.slice(...name));
    return midnight(century + written, monthNumber ?? Number.NaN, digitsAt(text, day));
  };
}

function clockReader({ hour, minute, second, fraction, half }: Spans, hoursInDay = 24): Reader | undefined {
  if (!hour || !minute) return undefined;
  return (text) => {
    const hours = half ? hoursOfHalfDay(digitsAt(text, hour), text.slice(...half)) : digitsAt(text, hour);
    const minutes = digitsAt(text, minute);
    const seconds = second ? digitsAt(text, second) : 0;
    const millis = fraction ? digitsAt(text, fraction) * 10 ** (3 - fraction[1] + fraction[0]) : 0;
    return hours < hoursInDay && minutes < 60 && seconds < 60
      ? hours * HOUR + (minutes * 60 + seconds) * 1000 + millis
      : Number.NaN;
  };
}

function hoursOfHalfDay(hours: number, half: string): number {
  if (hours > 12 || !/^[ap]\.?m\.?$/i.test(half)) return Number.NaN;
  return (hours % 12) + (/^p/i.test(half) ? 12 : 0);
}

function offsetReader({ utc, sign, zoneHours, zoneMinutes }: Spans): Reader {
  return (text) => {
    if (utc && !/^(?:Z|UTC|GMT)$/i.test(text.slice(...utc))) return Number.NaN;
    if (!sign || !zoneHours) return 0;
    const [hours, minutes] = [digitsAt(text, zoneHours), zoneMinutes ? digitsAt(text, zoneMinutes) : 0];
    if (hours > 14 || minutes > 59) return Number.NaN;
    return (text[sign[0]] === "-" ? -1 : 1) * (hours * 60 + minutes) * 60_000;
  };
}

/** Reads `20260131`. Such a text is also a number, so it is a date only where its whole column says so. */
export const readCompactDate: Reader = (text) => {
  const digits = text.trim();
  return midnight(digitsAt(digits, [0, 4]), digitsAt(digits, [4, 6]), digitsAt(digits, [6, 8]));
};
