import { SSF } from "@e965/xlsx";
import { DAY, elapsedTime, isoDate, isoTimestamp } from "../../parse/calendar.ts";

/** Day 0 of each date system, counted back from 1970. */
const DAYS_BEFORE_1970 = { 1900: 25_569, 1904: 24_107 };
/** Excel counts a 29 February 1900, which never was; earlier serials are a day behind. */
const FIRST_TRUE_SERIAL = 61;
const LAST_SERIAL = 2_958_465;

export type DateSystem = 1900 | 1904;
export type NumberWriter = (value: number) => string;

/** Writes a format's numbers as text: what is stored, not what is displayed. Excel has no days before its first. */
export function numberWriter(format: string, dateSystem: DateSystem, firstSerial = 0): NumberWriter {
  // Postcodes and the like are stored as numbers, and only their format holds their zeros.
  if (/^0[0\\ "-]*0(?:;@)?$/.test(format))
    return (value) => (Number.isInteger(value) ? SSF.format(format, value) : plain(value));
  if (!SSF.is_date(format)) return plain;

  const codes = format.replace(/"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]/gi, "");
  const showsTime = /[hs]/i.test(codes);
  const showsDate = /[dy]/i.test(codes) || !showsTime;
  return (serial) => {
    if (serial < (showsDate ? firstSerial : 0) || serial > LAST_SERIAL) return plain(serial);
    const elapsed = Math.round(serial * DAY);
    if (!showsDate && (elapsed < DAY || codes.includes("["))) {
      return elapsedTime(elapsed);
    }
    const isBehind = dateSystem === 1900 && serial < FIRST_TRUE_SERIAL;
    const timestamp = elapsed + (Number(isBehind) - DAYS_BEFORE_1970[dateSystem]) * DAY;
    return showsTime || elapsed % DAY !== 0 ? isoTimestamp(timestamp) : isoDate(timestamp);
  };
}

/** A double holds 15 sound digits; the rest of a fraction is noise. */
export const plain = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

/** The serial number of a moment, unless it is too early to have a sound one. */
export function serialOf(timestamp: number, dateSystem: DateSystem): number | undefined {
  const serial = timestamp / DAY + DAYS_BEFORE_1970[dateSystem];
  return serial >= FIRST_TRUE_SERIAL ? serial : undefined;
}
