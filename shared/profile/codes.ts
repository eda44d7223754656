import { uniqueItems } from "../basics/lists.ts";
import { isNumeric } from "../parse/types.ts";
import { type OutlinedTexts, rowsIn } from "./basic.ts";
import { codesByOutline } from "./outlines.ts";
import type { ColumnParse } from "./parse-column.ts";

// Columns that read as numbers and are none.

/** With this many values such as `007`, digits are a code rather than numbers with a typo among them. */
const CODE_SHARE = 0.05;
/** With its country's code, a phone number has at least ten digits. */
const INTERNATIONAL = /^\s*\+(?:0 ?){10,}$/;
const MAX_VALUES = 5000;
/** A question has at most so many choices. Fewer lists may be measurements. */
const [MAX_CHOICES, MIN_LISTS] = [20, 3];

export function holdsCodes(column: OutlinedTexts, parse: ColumnParse): boolean {
  if (parse.codeLike >= CODE_SHARE * parse.valid) return true;
  if (!isNumeric(parse.type)) return false;
  return parse.type === "integer" ? arePhones(column, parse) : isNumbering(column) || areChoices(column);
}

/** A column of signed amounts has some below zero too. */
function arePhones(column: OutlinedTexts, { valid, values }: ColumnParse): boolean {
  const international = codesByOutline(column.outlines, (outline) => INTERNATIONAL.test(outline));
  return rowsIn(column, international) >= CODE_SHARE * valid && !values.some((value) => value < 0);
}

/** The values of one form, split at their dots or commas. */
function partsOf({ texts, outlines }: OutlinedTexts, form: RegExp): string[][] {
  const codes = texts.size > MAX_VALUES ? [] : codesByOutline(outlines, (outline) => form.test(outline));
  return Array.from(codes, (code) => texts.at(code).split(/[.,]/));
}

/** Clauses and versions count on from `1.9` to `1.10`, which is not `1.1`. Fractions skip, and have such as `1.05`. */
function isNumbering(column: OutlinedTexts): boolean {
  const parts = partsOf(column, /^0+\.0+$/);
  const written = new Set(parts.map((part) => part.join(".")));
  const hasTenth = parts.some(
    ([major, minor]) => minor === "10" && (written.has(`${major}.1`) || written.has(`${major}.9`)),
  );
  const long = uniqueItems(parts.flatMap(([, minor]) => (minor.length > 1 ? minor : [])));
  return hasTenth && long.every((minor) => minor[0] !== "0" && Number(minor) < 20 + long.length);
}

/** A survey lists the boxes that were ticked in ascending order: `1,3` and `2,10`, never `3,1`. Some ticked `3` alone. */
function areChoices(column: OutlinedTexts): boolean {
  const lists = partsOf(column, /^0+(?:,0+)+$/);
  const ascends = (choices: string[]) =>
    choices.every(
      (choice, at) => choice[0] !== "0" && +choice <= MAX_CHOICES && +choice > +(choices[at - 1] ?? 0),
    );
  if (lists.length < MIN_LISTS || !lists.every(ascends)) return false;
  const alone = new Set(partsOf(column, /^00?$/).flat());
  return uniqueItems(lists.map(([, second]) => second)).filter((second) => alone.has(second)).length > 1;
}
