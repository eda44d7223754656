import { HOUR, midnight } from "./calendar.ts";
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
  /** Alike for forms that differ only in the width of their numbers, or in having a time. */
  spelling: string;
}

/** Two-digit years stand for 1969 to 2068. */
const FIRST_SHORT_YEAR = 69;

const MONTH_NAMES = "january february march april may june july august september october november december";
const MONTHS = new Map(
  MONTH_NAMES.split(" ").flatMap((name, index) =>
    [name, name.slice(0, 3)].map((key) => [key, index + 1] as const),
  ),
).set("sept", 9);
const WEEKDAY_NAME = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?$/i;

// These patterns match outlines, where `x` is any letter and `0` any digit.
const CLOCK =
  "(?<hour>00?):(?<minute>00)(?::(?<second>00)(?:[.,](?<fraction>0{1,9}))?)?(?:\\s?(?<half>xx|x\\.x\\.))??";
const ZONE = "(?:\\s?(?<utc>x|xxx))?(?:\\s?(?<sign>[-+])(?<zoneHours>00)(?::?(?<zoneMinutes>00))?)?";
const WEEKDAY = "(?:(?<weekday>x{3,9}),?\\s)?";
const SPELLINGS = [
  "(?<year>0000)(?<by>[-/.])(?<month>00?)\\k<by>(?<day>00?)",
  "(?<first>00?)(?<by>[-/.])(?<next>00?)\\k<by>(?<year>0000)",
  "(?<first>00?)(?<by>/)(?<next>00?)/(?<year>00)",
  `${WEEKDAY}(?<day>00?)(?<nth>xx|\\.)?(?<by>[-/. ]?)(?<name>x{3,9})\\.?,?\\k<by>(?<year>0000|00)`,
  `${WEEKDAY}(?<name>x{3,9})\\.?(?<by>[-/ ])(?<day>00?)(?<nth>xx)?(?:,? |,|\\k<by>)(?<year>0000|00)`,
  "(?<year>0000)(?<by>[-/ ])(?<name>x{3,9})\\k<by>(?<day>00?)",
].map((date) => new RegExp(`^\\s*${date}(?:(?:(?<t>x)|,?\\s+)${CLOCK}${ZONE})?\\s*$`, "di"));
const TIME = new RegExp(`^\\s*${CLOCK}\\s*$`, "di");

type Spans = Partial<Record<string, Span>>;

/** How to read the dates and timestamps of an outline, if that is what they are. */
export function timestampForm(outline: string, order: DateOrder): TimestampForm | undefined {
  for (const [spelling, pattern] of SPELLINGS.entries()) {
    const spans = spansOf(pattern, outline);
    if (!spans) continue;
    const readDay = dayReader(spans, order);
    if (!readDay) return undefined;
    const readClock = clockReader(spans);
    const readOffset = offsetReader(spans);
    const { t, by = [0, 0] } = spans;
    return {
      hasTime: readClock !== undefined,
      hasZone: Boolean(spans.utc ?? spans.sign),
      needsOrder: spans.first !== undefined,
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

export function timeReader(outline: string): Reader | undefined {
  const spans = spansOf(TIME, outline);
  return spans && clockReader(spans);
}

export const readTimestamp = (text: string, order: DateOrder = "ymd"): number =>
  timestampForm(outlineOf(text), order)?.read(text) ?? Number.NaN;

function dayReader(spans: Spans, order: DateOrder): Reader | undefined {
  const { first, next, name, nth, weekday } = spans;
  let { year, month, day } = spans;
  if (first && order === "ymd") [year, month, day] = [first, next, year];
  else if (first) [month, day] = order === "mdy" ? [first, next] : [next, first];
  if (!year || !day) return undefined;
  const isShortYear = year[1] - year[0] <= 2;

  return (text) => {
    if (weekday && !WEEKDAY_NAME.test(text.slice(...weekday))) return Number.NaN;
    if (nth && !/^(?:st|nd|rd|th|\.)$/i.test(text.slice(...nth))) return Number.NaN;
    const written = digitsAt(text, year);
    const century = isShortYear ? (written >= FIRST_SHORT_YEAR ? 1900 : 2000) : 0;
    const monthNumber = month ? digitsAt(text, month) : name && MONTHS.get(text.slice(...name).toLowerCase());
    return midnight(century + written, monthNumber ?? Number.NaN, digitsAt(text, day));
  };
}

function clockReader({ hour, minute, second, fraction, half }: Spans): Reader | undefined {
  if (!hour || !minute) return undefined;
  return (text) => {
    const hours = half ? hoursOfHalfDay(digitsAt(text, hour), text.slice(...half)) : digitsAt(text, hour);
    const minutes = digitsAt(text, minute);
    const seconds = second ? digitsAt(text, second) : 0;
    const millis = fraction ? digitsAt(text, fraction) * 10 ** (3 - fraction[1] + fraction[0]) : 0;
    return hours < 24 && minutes < 60 && seconds < 60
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
