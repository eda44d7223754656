const [MINUS, POINT, ZERO] = [45, 46, 48];
/** So many digits survive the trip to a double and back. */
const SOUND_DIGITS = 15;
/** Smaller fractions are written with an exponent. */
const MAX_LEADING_ZEROS = 5;

const isDigit = (byte: number) => (byte - ZERO) >>> 0 < 10;

/** -1 unless the bytes are a few digits. */
export function wholeNumberIn(bytes: Uint8Array, start: number, end: number): number {
  if (start === end || end - start > 9) return -1;
  let value = 0;
  for (let at = start; at < end; at++) {
    if (!isDigit(bytes[at])) return -1;
    value = 10 * value + bytes[at] - ZERO;
  }
  return value;
}

/** What kind of number the bytes are, if they are already written as `plain` would write it. */
export function plainKind(bytes: Uint8Array, start: number, end: number): "whole" | "fraction" | undefined {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let point = first;
  while (point < end && isDigit(bytes[point])) point++;
  if (point === first || end - first > SOUND_DIGITS + Number(point < end)) return undefined;
  const isBelowOne = bytes[first] === ZERO;
  if (point === end) return isBelowOne && end - start > 1 ? undefined : "whole";
  if (bytes[point] !== POINT || bytes[end - 1] <= ZERO || (isBelowOne && point > first + 1)) return undefined;
  let at = point + 1;
  while (bytes[at] === ZERO) at++;
  if (isBelowOne && at - point - 1 > MAX_LEADING_ZEROS) return undefined;
  while (at < end && isDigit(bytes[at])) at++;
  return at === end ? "fraction" : undefined;
}
