import { maxBy, memoize, sum } from "../basics/lists.ts";
import type { Relationship } from "../history/membership.ts";
import { wordsOfName } from "../parse/languages.ts";
import { namesCode, namesId } from "../profile/names.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import { codesWhere } from "../table/column.ts";

// Small integers overlap by chance, so a relationship needs a name that points to the parent, or else values that are
// distinctive enough to speak for themselves.

/** A key with a few repeats is a key with a fault. */
const MIN_UNIQUE = 0.98;
/** The share of the child's rows that must have a parent, with and without a name that points to it. */
const MIN_FOUND = { named: 0.7, unnamed: 0.95 };
const MIN_UNNAMED_VALUES = 3;
/** Most pairs of columns are told apart by their first few values. */
const PROBES = 12;
/** Shorter words begin with one another by chance. */
const MIN_STEM = 4;

const OF_ITS_OWN_KIND = /^(?:parent|report|manager|mgr|supervisor|boss|predecessor|successor)$/;
const OF_A_PERSON = /^(?:rep|representative|manager|mgr|agent|owner|assignee|author|clerk|by)$/;
const PEOPLE = /^(?:employee|staff|user|person|people|personnel)$/;

/** How clearly a column's name points to a key. */
const [UNNAMED, HINTED, SAME_NAME, PART_OF_TABLE, TABLE] = [0, 1, 2, 3, 4];

interface Place {
  table: string;
  column: ColumnProfile;
  isKey: boolean;
}

const singular = (word: string) => word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, "");

/** Proposes for each column the key that it most likely refers to. */
export function discover(tables: ReadonlyMap<string, Profile>): Relationship[] {
  const places = [...tables].flatMap(([table, { columns, rows }]) =>
    columns
      .filter(({ role, present }) => present > 0 && role !== "date" && role !== "prose")
      .map(
        (column): Place => ({
          table,
          column,
          isKey: Math.min(column.present, column.distinct) >= MIN_UNIQUE * rows,
        }),
      ),
  );
  const keys = places.filter(
    ({ table, column, isKey }) =>
      isKey &&
      (column === tables.get(table)?.columns[0] || (namesCode(column.name) && column.kind === undefined)),
  );
  const stemsOf = memoize((name: string) =>
    wordsOfName(name)
      .filter((word) => !namesCode(word) && word !== "fk")
      .map(singular),
  );
  const filledCodes = memoize((column: ColumnProfile) =>
    Array.from(codesWhere(column)).filter((code) => column.texts.at(code).trim()),
  );
  const valuesOf = memoize(
    (column: ColumnProfile) => new Set(filledCodes(column).map((code) => column.texts.at(code))),
  );

  function naming(child: Place, parent: Place): number {
    const [stems, ofTable] = [stemsOf(child.column.name), stemsOf(parent.table)];
    const isSelf = child.table === parent.table;
    // A table's own key may look like any other's, unless it is named after that table.
    if (stems.length > 0 && stems.join("") === ofTable.join("")) return isSelf ? UNNAMED : TABLE;
    if (isSelf) return stems.some((stem) => OF_ITS_OWN_KIND.test(stem)) ? PART_OF_TABLE : UNNAMED;
    if (child.isKey) return UNNAMED;
    if (stems.length > 0 && stems.at(-1) === ofTable.at(-1)) return PART_OF_TABLE;
    if (stems.length > 0 && stems.join("") === stemsOf(parent.column.name).join("")) return SAME_NAME;
    const beginsTable =
      stems[0]?.length >= MIN_STEM && ofTable.at(-1)?.startsWith(stems[0]) && stems[0] !== ofTable.at(-1);
    const isPerson =
      stems.some((stem) => OF_A_PERSON.test(stem)) && ofTable.some((stem) => PEOPLE.test(stem));
    return beginsTable || isPerson ? HINTED : UNNAMED;
  }

  function shareFound({ column }: Place, parent: Place, probes = Infinity): number {
    const [codes, known] = [filledCodes(column), valuesOf(parent.column)];
    const isFound = (code: number) => known.has(column.texts.at(code));
    if (!codes.slice(0, probes).some(isFound)) return 0;
    return (
      sum(codes.filter(isFound).map((code) => column.counts[code])) /
      sum(codes.map((code) => column.counts[code]))
    );
  }

  const speaksForItself = (child: Place, parent: Place) =>
    !child.isKey &&
    child.column.distinct >= MIN_UNNAMED_VALUES &&
    (parent.column.type === "text" || (namesId(child.column.name) && !isCounter(parent.column)));

  return places.flatMap((child) => {
    const candidates = keys.flatMap((parent) => {
      if (parent.column === child.column) return [];
      const named = naming(child, parent);
      if (named === UNNAMED && !speaksForItself(child, parent)) return [];
      const found = shareFound(child, parent, named > HINTED ? Infinity : PROBES);
      return found >= (named > UNNAMED ? MIN_FOUND.named : MIN_FOUND.unnamed)
        ? { parent, score: named + found / 2 }
        : [];
    });
    const best = maxBy(candidates, ({ score }) => score);
    const endOf = ({ table, column }: Place) => ({ table, columns: [column.name] });
    return best ? { from: endOf(child), to: endOf(best.parent) } : [];
  });
}

/** Numbers of few digits, which any other count may lie among. */
const isCounter = (column: ColumnProfile) => (column.texts.at(column.codes[0]) ?? "").length < 5;
