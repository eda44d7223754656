/** A line that may stand around JSON without being part of it: a comment, or the fence of a block copied from a page. */
export const ASIDE = /(?<![^\r\n])(?:#|\/\/|```)[^\r\n]*/g;

// A bracket alone is not enough, since a header may be “[id],[name]”. Lax keys count, to be refused as broken JSON.
const OBJECT = /^\{\s*(?:["'}]|\/[/*]|\w+\s*:)/;
const ARRAY = /^\[\s*(?:[{["\]]|\/[/*]|[-\d.]+\s*,|$)/;

export function startsAsJson(start: string): boolean {
  const text = start
    .replace(ASIDE, "")
    .replace(/^\s*\/\*.*?\*\//s, "")
    .trimStart();
  return OBJECT.test(text) || ARRAY.test(text);
}
