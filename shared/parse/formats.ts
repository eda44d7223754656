import { escapeRegExp } from "../basics/pattern.ts";
import { midnight } from "./calendar.ts";

// A text fits a format when the format would print some number, or a real date, exactly so.

export const NUMBER_FORMATS = { integer: "0", grouped: "#,##0", money: "#,##0.00" };
export const DATE_FORMATS = { iso: "yyyy-MM-dd", us: "MM/dd/yyyy", european: "dd/MM/yyyy" };

const named = (formats: Record<string, string>, format: string) =>
  Object.hasOwn(formats, format) ? formats[format] : format;

/** `0` is a required digit, `#` an optional one, `,` groups, and a minus may lead. */
export function numberFormat(format: string): (text: string) => boolean {
  const [, before = "", whole = "", fraction = "", after = ""] =
    /^(.*?)(?=\.?[#0])((?:[^.]*[#0])?)(?:\.([#0]+))?(.*)$/s.exec(named(NUMBER_FORMATS, format)) ?? [];
  const form = new RegExp(`^-?${escapeRegExp(before)}(.*?)(?:\\.(\\d+))?${escapeRegExp(after)}$`, "s");
  const minDecimals = fraction.lastIndexOf("0") + 1;
  return (text) => {
    const [, written, decimals = ""] = form.exec(text) ?? [];
    if (written === undefined || !/\d/.test(written + decimals)) return false;
    const hasNeedlessZero = decimals.length > minDecimals && decimals.endsWith("0");
    if (decimals.length < minDecimals || decimals.length > fraction.length || hasNeedlessZero) return false;
    const printed = printWhole(written.replace(/\D/g, "").replace(/^0+/, ""), whole);
    return written === printed || (printed === "" && written === "0");
  };
}

function printWhole(digits: string, template: string): string {
  const places = template.replace(/[^#0]/g, "");
  const padded = digits.padStart(places.replace(/^#+/, "").length, "0");
  if (template.includes(",")) {
    const size = template.length - template.lastIndexOf(",") - 1;
    const startsGroup = (at: number) => at > 0 && (padded.length - at) % size === 0;
    return padded.replace(/\d/g, (digit, at) => (startsGroup(at) ? `,${digit}` : digit));
  }
  // The first place takes whatever digits the others leave.
  let end = padded.length - places.length;
  let start = 0;
  return template.replace(/[#0]/g, () => {
    const placed = padded.slice(start, Math.max(0, ++end));
    start += placed.length;
    return placed;
  });
}

const DATE_FIELDS: Record<string, string> = {
  yyyy: "\\d{4}",
  MM: "\\d\\d",
  M: "1[0-2]|[1-9]",
  dd: "\\d\\d",
  d: "[1-3]\\d|[1-9]",
  HH: "[01]\\d|2[0-3]",
  mm: "[0-5]\\d",
  ss: "[0-5]\\d",
};
const DATE_FIELD = new RegExp(Object.keys(DATE_FIELDS).join("|"), "g");
const A_LEAP_YEAR = 2000;

export function dateFormat(format: string): (text: string) => boolean {
  const seen = new Set<string>();
  const source = escapeRegExp(named(DATE_FORMATS, format)).replace(DATE_FIELD, (field) => {
    const isRepeated = seen.has(field[0]);
    seen.add(field[0]);
    return isRepeated ? `\\k<${field[0]}>` : `(?<${field[0]}>${DATE_FIELDS[field]})`;
  });
  const form = new RegExp(`^${source}$`);
  return (text) => {
    const match = form.exec(text);
    const { y = A_LEAP_YEAR, M = 1, d = 1 } = match?.groups ?? {};
    return match !== null && !Number.isNaN(midnight(Number(y), Number(M), Number(d)));
  };
}
