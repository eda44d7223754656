import { editDistance } from "../../parse/distance.ts";
import { digitsOf } from "../../profile/kinds.ts";
import type { Profile } from "../../profile/profile.ts";
import { idsOf, isRowNumber } from "../../profile/structure.ts";
import { cellAt } from "../../table/column.ts";
import { type Field, isTellingAmong } from "./fuzzy/field.ts";
import type { Criteria, ScoredPair } from "./fuzzy/fuzzy.ts";
import {
  CLOSE,
  DIFFERENT,
  disagrees,
  isImplied,
  type Level,
  levelOf,
  MISSING,
  SAME,
} from "./fuzzy/likeness.ts";

// Which of the model's links to trust, by the kind of table.

/** Rows with different names are duplicates only if this many other telling fields agree. */
const VOUCHING_FIELDS = 3;
const SHORTEST_MISTYPED = 6;
const TYPO_SHARE = 0.5;
/** With mistyped twins for this share of its rows, and so many, a list is full of duplicates whatever codes it has. */
const DIRTY = { share: 0.03, links: 8 };
const MAX_RARE_ROWS = 4;
/** With links for this share of its rows, a directory was merged from several, which name things in their own ways. */
const MIN_MERGED_SHARE = 0.3;
/** If a larger share of the rows differ only in their ids, such rows are normal in this table. */
const MAX_EQUAL = 0.02;

export const vetIn =
  (table: Profile, isDirectory: boolean): Criteria["vet"] =>
  (all, fields, equalRows) => {
    const { rows } = table;
    const codes = idsOf(table).filter((column) => !isRowNumber(column));
    const isTelling = fields.map(
      (field) => isTellingAmong(field, rows) && field.column.role !== "measurement",
    );
    const links = all.filter(wellFounded(fields, isTelling));
    if (isDirectory && links.length >= MIN_MERGED_SHARE * rows) return { links, countsEqual: true };

    const hasTypo = (link: ScoredPair) =>
      fields.some(
        (field, at) => isTelling[at] && !codes.includes(field.column) && isTypo(field, link, link.levels[at]),
      );
    const mistyped = links.filter(hasTypo).length;
    // Variants of a product differ by whole words and numbers, and duplicates by typos.
    if (mistyped >= Math.max(TYPO_SHARE * links.length, DIRTY.share * rows, DIRTY.links))
      return { links, countsEqual: equalRows <= Math.max(1, MAX_EQUAL * rows, 4 * links.length) };

    const isEvidence = fields.map((field, at) => isTelling[at] && !codes.includes(field.column));
    const differingCodes = ({ a, b }: ScoredPair) =>
      codes.filter((column) => column.codes[a] !== column.codes[b]).length;
    const isSure = (link: ScoredPair) =>
      differingCodes(link) < codes.length ||
      (differingCodes(link) <= 1 && agreesStrongly(fields, isEvidence, link));
    return {
      links: links.filter(isSure),
      countsEqual:
        equalRows <= Math.max(1, MAX_EQUAL * rows) &&
        isEvidence.filter(Boolean).length >= 2 &&
        codes.length <= 1 &&
        !codes.some(({ role }) => role === "name"),
    };
  };

function wellFounded(fields: readonly Field[], isTelling: readonly boolean[]): (link: ScoredPair) => boolean {
  const names = fields.flatMap((field, at) => (field.column.role === "name" ? at : []));
  const mainName = names.find((at) => !fields[at].isAddress && isTelling[at]) ?? names[0];
  return ({ levels }) => {
    const agreeing = levels.filter(
      (level, at) => level <= CLOSE && isTelling[at] && !isImplied(fields[at], level, levels),
    ).length;
    return levels[mainName] === DIFFERENT
      ? agreeing >= VOUCHING_FIELDS
      : agreeing >= 2 || !levels.some(disagrees);
  };
}

/** Two telling fields agree, one in a rare value, and at most one differs, by a typo. Another date or amount makes another thing. */
function agreesStrongly(fields: readonly Field[], isEvidence: readonly boolean[], link: ScoredPair): boolean {
  const { a } = link;
  const levels = link.levels.map((level, at) =>
    level === CLOSE && isOneAddress(fields[at], link) ? SAME : level,
  );
  const isFixed = ({ column: { role } }: Field) =>
    role === "date" || role === "year" || role === "measurement";
  const isAlike = (field: Field, at: number) =>
    levels[at] === SAME || levels[at] === MISSING || (!isFixed(field) && isTypo(field, link, levels[at]));
  const agreeing = fields.filter(
    (field, at) => levels[at] <= CLOSE && isEvidence[at] && !isImplied(field, levels[at], levels),
  );
  const equal = agreeing.filter((field) => levels[fields.indexOf(field)] === SAME);
  return (
    fields.every(isAlike) &&
    agreeing.length >= 2 &&
    agreeing.length - equal.length <= 1 &&
    equal.some(({ counts, codes }) => counts[codes[a]] <= MAX_RARE_ROWS)
  );
}

/** Close addresses with the same numbers and as many words differ only in how they are shortened. */
function isOneAddress({ isAddress, codes, texts, lexicon }: Field, { a, b }: ScoredPair): boolean {
  return (
    isAddress &&
    digitsOf(texts.at(codes[a])) === digitsOf(texts.at(codes[b])) &&
    lexicon.wordsAt(codes[a]).length === lexicon.wordsAt(codes[b]).length
  );
}

/** A typing error, other punctuation, or a value in the wrong field. */
function isTypo(field: Field, { a, b }: ScoredPair, level: Level): boolean {
  const { column, codes, texts } = field;
  if (level === SAME) return column.codes[a] !== column.codes[b];
  // Short codes lie one letter apart by design.
  if (
    level !== CLOSE ||
    texts.lengthAt(codes[a]) < SHORTEST_MISTYPED ||
    /^\p{Lu}[\p{Lu}.-]{0,8}$/u.test(cellAt(column, a) ?? "")
  )
    return false;
  const isSwapped = levelOf(field, codes[a], field, codes[b]) !== CLOSE;
  const { wordsAt } = field.lexicon;
  const mayBeWordMore = wordsAt(codes[a]).length !== wordsAt(codes[b]).length;
  return isSwapped || (!mayBeWordMore && editDistance(texts.at(codes[a]), texts.at(codes[b]), 1) <= 1);
}
