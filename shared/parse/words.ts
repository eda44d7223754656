/** What people and programs write where they have no value. */
export const PLACEHOLDERS: ReadonlySet<string> = new Set([
  ..."na n/a n.a. n.a n\\a #n/a #na <na> null (null) <null> \\n none nan nat nil undefined".split(" "),
  ..."unknown unk missing empty blank (blank) (empty) tbd tba n/d".split(" "),
  ..."- -- --- – — ? ?? ??? . .. ... * ** ***".split(" "),
  ..."#div/0! #value! #ref! #name? #num! #null!".split(" "),
  "not available",
  "not applicable",
  "no data",
]);

/** What programs write for every missing value of a file. */
export const NULL_TOKENS: ReadonlySet<string> = new Set(
  "NA N/A n/a na n.a. <NA> NULL null (null) <null> \\N NaN nan None nil - -- – — . .. ... ?".split(" "),
);

export const isPlaceholder = (text: string): boolean => PLACEHOLDERS.has(text.trim().toLowerCase());

export const isBlank = (text: string): boolean => text.trim() === "";

const BOOLEANS = new Map([
  ["true", 1],
  ["yes", 1],
  ["false", 0],
  ["no", 0],
]);

export const readBoolean = (text: string): number => BOOLEANS.get(text.trim().toLowerCase()) ?? Number.NaN;

/** Without space at its ends, and with one plain space between words. */
export const tidy = (text: string): string => text.trim().replace(/\s+/g, " ");

/** The same, and without characters that cannot be seen. Line breaks within a text are kept. */
export const trimmed = (text: string): string =>
  text
    .replace(/[\u00AD\u200B\u2060\uFEFF]/g, "")
    .trim()
    .replace(/[^\S\r\n]+/g, " ");

/** Through capitals first, so that “Straße” meets “STRASSE”. */
export const foldCase = (text: string): string => text.normalize().toUpperCase().toLowerCase();
