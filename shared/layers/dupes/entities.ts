import { indices } from "../../basics/indices.ts";
import { maxBy } from "../../basics/lists.ts";
import type { Detection } from "../../findings/detection.ts";
import { editDistance } from "../../parse/distance.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import type { Role } from "../../profile/roles.ts";
import { groupRows } from "../../table/combine.ts";
import type { Context } from "../layer.ts";
import { detectDuplicates } from "./detect.ts";
import { type Field, isTellingAmong } from "./fuzzy/field.ts";
import { type Criteria, duplicatesOf, matchRows, type ScoredPair } from "./fuzzy/fuzzy.ts";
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
import { hasOverusedId } from "./repeats.ts";

const MIN_ROWS = 10;
/** With fewer describing columns, namesakes cannot be told from duplicates. */
const MIN_COLUMNS = 3;
/** Further columns cost time and add little evidence. */
const MAX_COLUMNS = 12;
/** The roles that describe an entity, the most distinctive first. */
const DESCRIBING: readonly Role[] = ["name", "identifier", "code", "date", "category", "year", "measurement"];
/**
 * If a smaller share of the rows have a name that no other row has, rows are events, such as orders, and not
 * entities.
 */
const MIN_NAMED_ONCE = 0.4;
const SAMPLED_NAMES = 10_000;
/** Rows with different names are duplicates only if this many other telling fields agree. */
const VOUCHING_FIELDS = 3;
const TYPO_SHARE = 0.5;
/** If a larger share of the rows differ only in their ids, such rows are normal in this table. */
const MAX_EQUAL = 0.02;

/** Fuzzy duplicates, in a table whose rows describe people, firms or things, once each. `copies` are the repeated rows. */
export async function sameEntities({ table, progress }: Context, copies: ReadonlySet<number>) {
  const columns = describingColumns(table);
  const clusters = columns.length > 0 ? await matchRows(columns, progress, { vet }) : [];
  const isUnreported = (row: number) => !copies.has(row) && !hasOverusedId(table, row);
  const fresh = clusters.filter(({ rows }) => rows.filter(isUnreported).length > 1);
  const detections: Detection[] =
    fresh.length > 0 ? detectDuplicates(duplicatesOf(fresh, columns), { kind: "fuzzy", columns }) : [];
  return {
    detections,
    columns,
    copies: fresh.flatMap(({ rows }) => rows.toSorted((a, b) => a - b).slice(1)),
  };
}

function describingColumns({ columns, rows }: Profile): ColumnProfile[] {
  const names = columns.filter(({ role, present }) => role === "name" && present >= rows / 2);
  const amounts = columns.filter(({ role }) => role === "measurement");
  const isOfThings = rows >= MIN_ROWS && names.length > 0 && amounts.length <= columns.length / 2;
  if (!isOfThings || shareWithOwnNames(names) < MIN_NAMED_ONCE) return [];

  // A serial number differs between duplicates too, so it is no evidence.
  const isSerial = ({ role, distinct, nulls }: ColumnProfile) =>
    role === "identifier" && distinct + nulls >= rows;
  const chosen = new Set(
    columns
      .filter((column) => DESCRIBING.includes(column.role) && column.distinct > 1 && !isSerial(column))
      .sort((a, b) => DESCRIBING.indexOf(a.role) - DESCRIBING.indexOf(b.role))
      .slice(0, MAX_COLUMNS),
  );
  return chosen.size >= MIN_COLUMNS ? columns.filter((column) => chosen.has(column)) : [];
}

/** The share of distinct names among the rows. A long table is sampled by name, so that repeats stay together. */
function shareWithOwnNames(names: readonly ColumnProfile[]): number {
  const { codes, distinct } = maxBy(names, (column) => column.distinct) ?? names[0];
  const step = Math.ceil(distinct / SAMPLED_NAMES);
  const rows = indices(codes.length, (row) => codes[row] % step === step - 1);
  return groupRows(names, rows).counts.length / rows.length;
}

/**
 * Variants of a product differ by whole words and numbers, and duplicates by typos. Unless most links show a
 * typo, only links that differ by nothing but typos are kept.
 */
const vet: Criteria["vet"] = (all, fields, equalRows) => {
  const rows = fields[0].codes.length;
  const isTelling = fields.map((field) => isTellingAmong(field, rows) && field.column.role !== "measurement");
  const names = fields.flatMap((field, at) => (field.column.role === "name" ? at : []));
  const mainName = names.find((at) => !fields[at].isAddress && isTelling[at]) ?? names[0];
  const isWellFounded = ({ levels }: ScoredPair) => {
    const agreeing = levels.filter(
      (level, at) => level <= CLOSE && isTelling[at] && !isImplied(fields[at], level, levels),
    ).length;
    return levels[mainName] === DIFFERENT
      ? agreeing >= VOUCHING_FIELDS
      : agreeing >= 2 || !levels.some(disagrees);
  };
  const links = all.filter(isWellFounded);
  const hasTypo = (link: ScoredPair) =>
    fields.some((field, at) => isTelling[at] && isTypo(field, link, link.levels[at]));
  const hasOnlyTypos = (link: ScoredPair) =>
    fields.every(
      (field, at) => [SAME, MISSING].includes(link.levels[at]) || isTypo(field, link, link.levels[at]),
    );
  const typosAbound = links.length > 0 && links.filter(hasTypo).length >= TYPO_SHARE * links.length;
  return {
    links: typosAbound ? links : links.filter(hasOnlyTypos),
    countsEqual: equalRows <= Math.max(1, MAX_EQUAL * rows) || (typosAbound && links.length >= equalRows / 4),
  };
};

/** A typing error, other punctuation, or a value in the wrong field. */
function isTypo(field: Field, { a, b }: ScoredPair, level: Level): boolean {
  const { column, codes, texts } = field;
  if (level === SAME) return column.codes[a] !== column.codes[b];
  if (level !== CLOSE) return false;
  const isSwapped = levelOf(field, codes[a], field, codes[b]) !== CLOSE;
  const { wordsAt } = field.lexicon;
  const mayBeWordMore = wordsAt(codes[a]).length !== wordsAt(codes[b]).length;
  return isSwapped || (!mayBeWordMore && editDistance(texts.at(codes[a]), texts.at(codes[b]), 1) <= 1);
}
