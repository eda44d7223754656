import type { ParsedColumn } from "../expression/parsed-column.ts";
import { regroup } from "../table/column.ts";
import { masked } from "../table/mask.ts";

const RANGES = ["0-9", "a-z", "A-Z"];

/**
 * Syntax that cannot tell one digit from another, or one letter from another of its case: `\d`, `\.`, `{2,3}`,
 * `(?:`.
 */
const EVEN_HANDED = /\\[dDsSwWbB]|\\[ -/:-@[-`{-~]|\{(?:0|[1-9]\d?)(?:,(?:[1-9]\d?)?)?\}|\(\?:/;
/** A class that starts with whole ranges, as in `[^a-z0-9._]`. Past them, every character counts as named. */
const CLASS = /\[\^?(?:0-9|a-z|A-Z)*((?:\\.|[^\\[\]])*)\]/;
const PIECES = new RegExp(`${CLASS.source}|${EVEN_HANDED.source}`, "gs");

/** The ranges whose characters a pattern surely cannot tell apart. */
export function blindRanges(pattern: string): string[] {
  // Flags, other escapes and brackets within brackets can name a character without showing it.
  if (/\(\?(?!:)|\\(?![dDsSwWbB])[0-9a-zA-Z]|\[\^?\]|\[:/.test(pattern)) return [];
  const named = pattern.replace(PIECES, (_, rest = "") => rest);
  return /[[\]]/.test(named) ? [] : RANGES.filter((range) => !new RegExp(`[${range}]`).test(named));
}

/**
 * Masks what the pattern cannot tell apart. For `C[0-9]+`, `C041990` becomes `C000000`, which leaves only a few
 * distinct texts to match.
 */
export function asPatternSeesIt(column: ParsedColumn, pattern: string): ParsedColumn {
  const ranges = blindRanges(pattern);
  if (ranges.length === 0) return column;
  const classes = ranges.map((range) => new RegExp(`[${range}]`, "g"));
  const { texts, ofCode } = masked(column.texts, (text) =>
    classes.reduce((rest, members, at) => rest.replace(members, ranges[at][0]), text),
  );
  return {
    ...column,
    texts,
    distinct: texts.size - 1,
    ...regroup(column, ofCode, texts.size),
  };
}
