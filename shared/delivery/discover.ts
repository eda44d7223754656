import { maxBy, memoize } from "../basics/lists.ts";
import type { Relationship } from "../history/membership.ts";
import { rowsIn } from "../profile/basic.ts";
import { asKey } from "../profile/display.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import { isContact } from "../profile/structure.ts";
import { codesWhere } from "../table/column.ts";
import {
  columnNames,
  HINTED,
  IN_NAME,
  type Name,
  pointsTo,
  pointsToOwn,
  SAME_NAME,
  TABLE,
  tableNames,
  UNNAMED,
} from "./naming.ts";

// Small integers overlap by chance, so a relationship needs a name that points to the parent, or else values that are
// distinctive enough to speak for themselves.

/** A key with a few repeats is a key with a fault. */
const MIN_UNIQUE = 0.98;
/** The share of the child's rows that must have a parent, by how clearly its name points there. */
const MIN_FOUND = { certain: 0.3, named: 0.7, hinted: 0.85, unnamed: 0.95 };
const MIN_UNNAMED_VALUES = 3;
/** Numbers of fewer digits are counters, which any other count may lie among. */
const MIN_TELLING_DIGITS = 5;
/** Most pairs of columns are told apart by their first few values. */
const PROBES = 12;

interface Place {
  table: string;
  tableName: string[];
  column: ColumnProfile;
  name: Name;
  isUnique: boolean;
  isFirst: boolean;
}

/** Proposes for each column the key that it most likely refers to. */
export function discover(tables: ReadonlyMap<string, Profile>): Relationship[] {
  const places = placesIn(tables);
  const keys = places.filter(
    ({ column, name, isUnique, isFirst }) => isUnique && (isFirst || (name.isMarked && !isContact(column))),
  );
  const filledCodes = memoize((column: ColumnProfile) =>
    codesWhere(column, (code) => !column.blanks.includes(code)),
  );
  const valuesOf = memoize(
    (column: ColumnProfile) =>
      new Set(Array.from(filledCodes(column), (code) => asKey(column, column.texts.at(code)))),
  );

  function shareFound({ column }: Place, parent: Place, probes = Infinity): number {
    const [codes, known] = [filledCodes(column), valuesOf(parent.column)];
    const isFound = (code: number) => known.has(asKey(column, column.texts.at(code)));
    if (!codes.subarray(0, probes).some(isFound)) return 0;
    return rowsIn(column, codes.filter(isFound)) / rowsIn(column, codes);
  }

  const links = places.flatMap((child) => {
    const candidates = keys.flatMap((parent) => {
      const named = parent === child || isFlag(child) ? undefined : naming(child, parent);
      if (named === undefined || (named === UNNAMED && !speaksForItself(child, parent))) return [];
      const found = shareFound(child, parent, named > HINTED ? Infinity : PROBES);
      // Among equals, a table's own key comes before a column that merely happens to be unique, and a near table first.
      const closeness = Number(isOwnKey(parent)) / 4 + Number(parent.tableName[0] === child.tableName[0]) / 8;
      return found >= leastFound(named, child, parent)
        ? { parent, score: named + found / 2 + closeness }
        : [];
    });
    const best = maxBy(candidates, ({ score }) => score);
    return best ? { child, parent: best.parent } : [];
  });
  const endOf = ({ table, column }: Place) => ({ table, columns: [column.name] });
  return links.map(({ child, parent }) => ({ from: endOf(child), to: endOf(parent) }));
}

function placesIn(tables: ReadonlyMap<string, Profile>): Place[] {
  const ofTables = tableNames([...tables.keys()]);
  return [...tables].flatMap(([table, { columns, rows }], position) => {
    const names = columnNames(columns.map(({ name }) => name));
    return columns
      .map((column, at) => ({
        ...{ table, tableName: ofTables[position], column, name: names[at], isFirst: at === 0 },
        isUnique: Math.min(column.present, column.distinct) >= MIN_UNIQUE * rows,
      }))
      .filter(({ column }) => column.present > 0 && column.role !== "prose");
  });
}

/** Whether a unique column is named as its table's key: after the table, or just `id`. */
function isOwnKey({ name, tableName, isUnique, isFirst }: Place): boolean {
  const isAfterThing =
    isFirst && name.words.length === 1 && pointsTo(name, NO_NAME, tableName.slice(-1)) > UNNAMED;
  return (
    isUnique && (name.words.length === 0 || isAfterThing || pointsTo(name, NO_NAME, tableName) === TABLE)
  );
}

/** Nothing but 0 and 1, under a name such as `third_place_match` that has no mark of a key. */
const isFlag = ({ name, column: { type, distinct, statistics } }: Place) =>
  !name.isMarked && type === "integer" && distinct === 2 && statistics?.min === 0 && statistics.max === 1;

const NO_NAME: Name = { words: [], isMarked: false, isCount: false };

/** Undefined where the child cannot refer to that parent, whatever its values. */
function naming(child: Place, parent: Place): number | undefined {
  if (child.table === parent.table)
    return child.isFirst && child.isUnique
      ? undefined
      : pointsToOwn(child.name, parent.name, parent.tableName);
  const named = pointsTo(child.name, parent.name, parent.tableName, child.tableName);
  // Any day lies in a calendar.
  if (child.column.role === "date" && !(child.name.isMarked && named >= IN_NAME)) return undefined;
  // A column that refers to a third table is no parent, though it may be unique.
  if (!parent.isFirst && !isOwnKey(parent) && parent.column.type !== "text") return undefined;
  if (!child.isUnique || named === TABLE) return named;
  if (isOwnKey(child)) return undefined;
  // Of two unique columns of one name, the parent is the one that is its table's key, or else the one that has more.
  if (named === SAME_NAME)
    return isOwnKey(parent) ||
      (parent.isFirst && child.name.isMarked && parent.column.distinct > child.column.distinct)
      ? named
      : undefined;
  return named === IN_NAME && child.name.isMarked ? named : undefined;
}

function leastFound(named: number, child: Place, parent: Place): number {
  if (named === TABLE && child.name.isMarked && speaksForItself(child, parent)) return MIN_FOUND.certain;
  return named > HINTED ? MIN_FOUND.named : named === HINTED ? MIN_FOUND.hinted : MIN_FOUND.unnamed;
}

function speaksForItself({ column, name, isUnique }: Place, { column: key }: Place): boolean {
  const isTelling =
    key.type === "text" || (name.isMarked && key.texts.at(key.codes[0]).length >= MIN_TELLING_DIGITS);
  return !isUnique && column.distinct >= MIN_UNNAMED_VALUES && isTelling;
}
