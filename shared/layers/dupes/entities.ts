import { best, indices } from "../../basics/lists.ts";
import type { Detection } from "../../findings/detection.ts";
import { editDistance } from "../../parse/distance.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import type { Role } from "../../profile/roles.ts";
import { groupRows } from "../../table/combine.ts";
import type { Context } from "../layer.ts";
import { detectDuplicates } from "./detect.ts";
import { type Field, isTellingAmong } from "./fuzzy/field.ts";
import { type Criteria, duplicatesOf, matchRows, type ScoredPair } from "./fuzzy/fuzzy.ts";
import { isAddress } from "./fuzzy/kin.ts";
import {
  CLOSE,
  DIFFERENT,
  disagrees,
  goesWithoutSaying,
  type Level,
  levelOf,
  lexiconOf,
  MISSING,
  SAME,
} from "./fuzzy/likeness.ts";
import { hasOverusedId } from "./repeats.ts";

const LEAST_ROWS = 10;
const LEAST_COLUMNS = 3;
const MOST_COLUMNS = 12;
/** The most telling first. */
const DESCRIBING: readonly Role[] = ["name", "identifier", "code", "date", "category", "year", "measurement"];
/** Where fewer rows than this have names of their own, the table is of orders, visits or the like. */
const LEAST_NAMED_ONCE = 0.4;
const SAMPLED_NAMES = 10_000;
/** Rows with different names are duplicates only if this many other telling fields agree. */
const VOUCHING_FIELDS = 3;
const SLIPPED_SHARE = 0.5;
/** Where more rows than this are equal but for their ids, the ids are what the table is about. */
const MOST_EQUAL = 0.02;

/** Fuzzy duplicates, in a table whose rows describe people, firms or things, once each. `copies` are the repeated rows. */
export async function sameEntities({ table, progress }: Context, copies: ReadonlySet<number>) {
  const columns = describingColumns(table);
  const clusters = columns.length > 0 ? await matchRows(columns, progress, { vet }) : [];
  const isUntold = (row: number) => !copies.has(row) && !hasOverusedId(table, row);
  const fresh = clusters.filter(({ rows }) => rows.filter(isUntold).length > 1);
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
  const isOfThings = rows >= LEAST_ROWS && names.length > 0 && amounts.length <= columns.length / 2;
  if (!isOfThings || shareWithOwnNames(names) < LEAST_NAMED_ONCE) return [];

  // A number that each row was handed on arrival differs between duplicates too.
  const isSerial = ({ role, distinct, nulls }: ColumnProfile) =>
    role === "identifier" && distinct + nulls >= rows;
  const chosen = new Set(
    columns
      .filter((column) => DESCRIBING.includes(column.role) && column.distinct > 1 && !isSerial(column))
      .sort((a, b) => DESCRIBING.indexOf(a.role) - DESCRIBING.indexOf(b.role))
      .slice(0, MOST_COLUMNS),
  );
  return chosen.size >= LEAST_COLUMNS ? columns.filter((column) => chosen.has(column)) : [];
}

/** A long table is judged on all the rows of some of its names. */
function shareWithOwnNames(names: readonly ColumnProfile[]): number {
  const { codes, distinct } = best(names, (column) => column.distinct) ?? names[0];
  const step = Math.ceil(distinct / SAMPLED_NAMES);
  const rows = indices(codes.length, (row) => codes[row] % step === step - 1);
  return groupRows(names, rows).counts.length / rows.length;
}

/**
 * Things that are alike by design, such as a product's sizes, differ by whole words and numbers, where duplicates
 * differ by slips. Unless slips abound, only the rows that differ in nothing else are trusted.
 */
const vet: Criteria["vet"] = (all, fields, equalRows) => {
  const rows = fields[0].codes.length;
  const isTelling = fields.map((field) => isTellingAmong(field, rows) && field.column.role !== "measurement");
  const names = fields.flatMap((field, at) => (field.column.role === "name" ? at : []));
  const mainName = names.find((at) => !isAddress(fields[at]) && isTelling[at]) ?? names[0];
  const isWellFounded = ({ levels }: ScoredPair) => {
    const agreeing = levels.filter(
      (level, at) => level <= CLOSE && isTelling[at] && !goesWithoutSaying(fields[at], level, levels),
    ).length;
    return levels[mainName] === DIFFERENT
      ? agreeing >= VOUCHING_FIELDS
      : agreeing >= 2 || !levels.some(disagrees);
  };
  const links = all.filter(isWellFounded);
  const hasSlip = (link: ScoredPair) =>
    fields.some((field, at) => isTelling[at] && isSlip(field, link, link.levels[at]));
  const hasOnlySlips = (link: ScoredPair) =>
    fields.every(
      (field, at) => [SAME, MISSING].includes(link.levels[at]) || isSlip(field, link, link.levels[at]),
    );
  const slipsAbound = links.length > 0 && links.filter(hasSlip).length >= SLIPPED_SHARE * links.length;
  return {
    links: slipsAbound ? links : links.filter(hasOnlySlips),
    countsEqual:
      equalRows <= Math.max(1, MOST_EQUAL * rows) || (slipsAbound && links.length >= equalRows / 4),
  };
};

/** A typing error, other punctuation, or a value in the wrong field. */
function isSlip(field: Field, { a, b }: ScoredPair, level: Level): boolean {
  const { column, codes, texts } = field;
  if (level === SAME) return column.codes[a] !== column.codes[b];
  if (level !== CLOSE) return false;
  const isSwapped = levelOf(field, codes[a], field, codes[b]) !== CLOSE;
  const { wordsAt } = lexiconOf(field);
  const mayBeWordMore = wordsAt(codes[a]).length !== wordsAt(codes[b]).length;
  return isSwapped || (!mayBeWordMore && editDistance(texts.at(codes[a]), texts.at(codes[b]), 1) <= 1);
}
