import * as z from "zod";
import { UserError } from "../basics/errors.ts";
import { filter, indices } from "../basics/indices.ts";
import { sum } from "../basics/lists.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import { groupingOf, take } from "../table/column.ts";
import { findColumn, noSuchColumn } from "../table/lookup.ts";
import { NULL } from "../table/string-dictionary.ts";
import { proposedKey, rivalKey } from "./key.ts";
import { CHANGED, ColumnPair, REWRITTEN } from "./pair.ts";
import { NO_PARTNER, type Pairing, pairByKey, type Sides } from "./rows.ts";

/** A column that is gone and a new one are one, renamed, if this share of their values are the same. */
const RENAMED_SHARE = 0.9;
const TRIED_ROWS = 2000;
/** A rival replaces the proposed key if it leaves this many times fewer cells differing. */
const CLEAR_LEAD = 2;

/** What differs between two tables, in counts and names. It holds no value of either. */
export const Changes = z.object({
  key: z.array(z.string()),
  rows: z.object({
    old: z.int(),
    new: z.int(),
    same: z.int(),
    changed: z.int(),
    added: z.int(),
    removed: z.int(),
    ambiguous: z.int(),
  }),
  columns: z.array(z.object({ name: z.string(), changed: z.int(), rewritten: z.int() })),
  schema: z.object({
    added: z.array(z.string()),
    removed: z.array(z.string()),
    renamed: z.array(z.object({ from: z.string(), to: z.string() })),
    reordered: z.boolean(),
  }),
});
export type Changes = z.infer<typeof Changes>;

export interface Comparison extends Pairing, Sides<Profile> {
  changes: Changes;
  key: ColumnPair[];
  /** Each compared column, with the new rows in which it has changed. */
  columns: { pair: ColumnPair; changed: Int32Array }[];
  /** The new rows with any changed cell. */
  changedRows: Int32Array;
}

export interface CompareOptions {
  /** Left out, one is proposed. */
  key?: readonly string[];
  ignore?: readonly string[];
  tolerance?: number;
}

export const hasDifferences = ({ rows, schema }: Changes): boolean =>
  rows.changed +
    rows.added +
    rows.removed +
    rows.ambiguous +
    schema.added.length +
    schema.removed.length +
    schema.renamed.length >
  0;

export function compareTables(old: Profile, now: Profile, options: CompareOptions = {}): Comparison {
  const key = options.key ?? proposedKey(old, now);
  const comparison = compareBy(key, old, now, options);
  const rival = options.key || !hasDifferences(comparison.changes) ? [] : rivalKey(key, old, now);
  if (rival.length === 0) return comparison;
  const other = compareBy(rival, old, now, options);
  return CLEAR_LEAD * differingCells(other, key) < differingCells(comparison, key) ? other : comparison;
}

/** Those of the key in doubt do not count, since it cannot differ where it pairs the rows. */
function differingCells({ changes: { rows, columns }, now }: Comparison, doubted: readonly string[]): number {
  const unpaired = rows.added + rows.removed + rows.ambiguous;
  return (
    unpaired * now.columns.length +
    sum(columns.map(({ name, changed }) => (doubted.includes(name) ? 0 : changed)))
  );
}

function compareBy(
  names: readonly string[],
  old: Profile,
  now: Profile,
  { ignore = [], tolerance }: CompareOptions,
): Comparison {
  const nulls = [...(old.read.nulls ?? []), ...(now.read.nulls ?? [])];
  const pairOf = (before: ColumnProfile, after: ColumnProfile) =>
    new ColumnPair(before, after, nulls, tolerance);
  const key = names.map(
    (name) => new ColumnPair(required(old, name, "old"), required(now, name, "new"), nulls),
  );
  const ignored = new Set(
    ignore.flatMap((name) => [
      findColumn(old.columns, name) ?? required(now, name, "new"),
      findColumn(now.columns, name),
    ]),
  );
  const isOpen = (column: ColumnProfile) =>
    !ignored.has(column) && !key.some((pair) => pair.old === column || pair.now === column);
  const byKey = pairByKey(key, { old: old.rows, now: now.rows });

  const oldByName = new Map(old.columns.map((column) => [column.name, column]));
  const newNames = new Set(now.columns.map(({ name }) => name));
  const gone = new Set(old.columns.filter((column) => isOpen(column) && !newNames.has(column.name)));
  const pairs = now.columns.filter(isOpen).flatMap((column) => {
    const former =
      oldByName.get(column.name) ??
      [...gone].find((other) => holdTheSame(pairOf(other, column), byKey.partners));
    if (former) gone.delete(former);
    return former ? pairOf(former, column) : [];
  });

  const pairing = byKey.finish(pairs);
  const { partners, added, removed, ambiguous } = pairing;
  const paired = indices(now.rows, (row) => partners[row] !== NO_PARTNER);
  const pairedOld = take(paired, partners);
  const isChanged = new Uint8Array(now.rows);
  const columns = pairs.map((pair) => {
    let rewritten = 0;
    const changed = filter(take(pair.unlike(pairedOld, paired), paired), (row) => {
      const verdict = pair.compare(partners[row], row);
      if (verdict === REWRITTEN) rewritten++;
      if (verdict === CHANGED) isChanged[row] = 1;
      return verdict === CHANGED;
    });
    return { pair, changed, rewritten };
  });
  const changedRows = indices(now.rows, (row) => isChanged[row] === 1);
  const places = now.columns
    .flatMap((column) => [...key, ...pairs].filter((pair) => pair.now === column))
    .map((pair) => old.columns.indexOf(pair.old));

  const changes: Changes = {
    key: key.map((pair) => pair.now.name),
    rows: {
      old: old.rows,
      new: now.rows,
      same: paired.length - changedRows.length,
      changed: changedRows.length,
      added: added.length,
      removed: removed.length,
      ambiguous: ambiguous.old.length + ambiguous.now.length,
    },
    columns: columns.map(({ pair, changed, rewritten }) => ({
      name: pair.now.name,
      changed: changed.length,
      rewritten,
    })),
    schema: {
      added: now.columns
        .filter((column) => isOpen(column) && !pairs.some((pair) => pair.now === column))
        .map(({ name }) => name),
      removed: [...gone].map(({ name }) => name),
      renamed: pairs
        .filter((pair) => pair.old.name !== pair.now.name)
        .map((pair) => ({ from: pair.old.name, to: pair.now.name })),
      reordered: places.some((place, at) => place < places[at - 1]),
    },
  };
  return { ...pairing, old, now, changes, key, columns, changedRows };
}

function required({ columns }: Profile, name: string, side: string): ColumnProfile {
  const column = findColumn(columns, name);
  if (!column) throw new UserError(`The ${side} file has ${noSuchColumn(columns, name)}`);
  return column;
}

/** In the rows that their key pairs, or without any as two heaps of values. */
function holdTheSame(pair: ColumnPair, partners: Int32Array): boolean {
  const { old, now } = pair;
  if (old.present === 0 || now.present === 0) return false;
  const filled = indices(
    partners.length,
    (row) => partners[row] !== NO_PARTNER && (now.codes[row] !== NULL || old.codes[partners[row]] !== NULL),
  ).subarray(0, TRIED_ROWS);
  if (filled.length > 0)
    return (
      filled.filter((row) => pair.compare(partners[row], row) !== CHANGED).length >=
      RENAMED_SHARE * filled.length
    );
  const { codes, counts } = pair.grouping(indices(old.codes.length), indices(now.codes.length));
  const inOld = groupingOf(codes.subarray(0, old.codes.length), counts.length).counts;
  const shared = sum(
    counts.map((count, code) => (code === NULL ? 0 : Math.min(inOld[code], count - inOld[code]))),
  );
  return shared >= RENAMED_SHARE * Math.max(old.present, now.present);
}
