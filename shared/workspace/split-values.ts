import { uniqueItems } from "../basics/lists.ts";

/** The values in a typed or pasted list. Line breaks and tabs part them if there are any, and else commas do. */
export function splitValues(text: string): string[] {
  // `1,5` on its own is a number with a decimal comma. Quotes keep any other comma.
  const item = /[\t\r\n]/.test(text.trim())
    ? /[^\t\r\n]+/g
    : /\s*"[^"]*"\s*(?=,|$)|(?:^|(?<=,) )-?\d+,\d+(?=, |$)|[^,]+/g;
  return uniqueItems(
    (text.trim().match(item) ?? []).map((value) => value.trim().replace(/^"(.*)"$/, "$1")).filter(Boolean),
  );
}
