import { type CellObject, SSF } from "@e965/xlsx";
import { DAY, HOUR, isoDate, isoTime, isoTimestamp } from "../../parse/calendar.ts";
import { UNCALCULATED } from "./mend.ts";
import type { Workbook } from "./open.ts";

/** Day 0 of each date system, counted back from 1970. */
const DAYS_BEFORE_1970 = { 1900: 25_569, 1904: 24_107 };
/** Excel counts a 29 February 1900, which never was; earlier serials are a day behind. */
const FIRST_TRUE_SERIAL = 61;
const FIRST_ODS_SERIAL = -693_594;
const LAST_SERIAL = 2_958_465;

const ERRORS: Partial<Record<number, string>> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
  42: "#N/A",
};

/** Writes a workbook's cells as text: what is stored, not what is displayed. */
export function cellWriter({
  book,
  format: fileFormat,
}: Workbook): (cell: CellObject | undefined) => string | null {
  const dateSystem = book.Workbook?.WBProps?.date1904 ? 1904 : 1900;
  // Excel has no days before its first.
  const firstSerial = fileFormat === "ods" ? FIRST_ODS_SERIAL : 0;
  const writers = new Map<string, (value: number) => string>();
  return (cell) => {
    if (cell?.t === "e") return ERRORS[Number(cell.v)] ?? cell.w ?? "#N/A";
    if (cell?.v === undefined || cell.v === "" || cell.v === UNCALCULATED) return null;
    if (typeof cell.v !== "number") return String(cell.v);
    const format = String(cell.z ?? "General");
    const write = writers.get(format) ?? numberWriter(format, dateSystem, firstSerial);
    writers.set(format, write);
    return write(cell.v);
  };
}

function numberWriter(
  format: string,
  dateSystem: 1900 | 1904,
  firstSerial: number,
): (value: number) => string {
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
      return String(Math.floor(elapsed / HOUR)).padStart(2, "0") + isoTime(elapsed).slice(2);
    }
    const isBehind = dateSystem === 1900 && serial < FIRST_TRUE_SERIAL;
    const timestamp = elapsed + (Number(isBehind) - DAYS_BEFORE_1970[dateSystem]) * DAY;
    return showsTime || elapsed % DAY !== 0 ? isoTimestamp(timestamp) : isoDate(timestamp);
  };
}

/** A double holds 15 sound digits; the rest of a fraction is noise. */
const plain = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
