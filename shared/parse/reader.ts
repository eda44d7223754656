/**
 * Parses the texts that have one outline. It gives NaN for one that has the right form but is impossible, such
 * as 30 February.
 */
export type Reader = (text: string) => number;

/** No number or date is longer, so patterns are never tried on long texts. */
export const LONGEST_VALUE = 120;

export type Span = readonly [start: number, end: number];

/** Where the named groups of a pattern with the `d` flag lie. They lie there in every text of that outline. */
export function spansOf(pattern: RegExp, outline: string): Partial<Record<string, Span>> | undefined {
  return outline.length > LONGEST_VALUE ? undefined : pattern.exec(outline)?.indices?.groups;
}

export function digitsAt(text: string, span: Span): number {
  let value = 0;
  for (let at = span[0]; at < span[1]; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return Number.NaN;
    value = value * 10 + digit;
  }
  return value;
}
