import { countBy, maxBy, sum } from "../../../basics/lists.ts";
import type { Field } from "./field.ts";
import { disagrees, type Level, MISSING } from "./likeness.ts";

/** Two errors may occur together this many times more often than independent ones would. */
const CLUSTERING = 4;
/** Rows that agree on this share of their evidence may be one entity that has changed, as by moving house. */
const MOSTLY = 0.5;
const NEARLY_ALL = 0.75;
/** If the name differs in a larger share of the pairs, those pairs are different entities. */
const MAX_RENAMED = 0.5;
const MAX_SIGNS = 40;

export interface Disagreement {
  field: number;
  level: Level;
}

/** Two disagreements that come together, or one in a name, and the share of such pairs that are duplicates all the same. */
export interface Sign {
  one: Disagreement;
  other: Disagreement;
  duplicates: number;
}

/** The number of duplicates that would have both. */
type Expectation = (one: Disagreement, other: Disagreement) => number;

export interface Suspect {
  levels: Uint8Array;
  /** Its chance of being no coincidence. */
  chance: number;
}

/**
 * Relatives, branches and one customer's orders agree far more than chance predicts, yet are not duplicates.
 * They show as two fields that disagree together much more often than independent errors would.
 */
export function signsOfRelatedNonMatches(
  fields: readonly Field[],
  suspects: readonly Suspect[],
  expected: Expectation,
): Sign[] {
  const signs: Sign[] = [];
  // Pairs that compare alike share their levels, and are counted together.
  const ways = countBy(
    suspects,
    ({ levels }) => levels,
    ({ chance }) => chance,
  );
  let unexplained = ways.map(([levels, chance]) => describe(fields, { levels, chance }));
  const all = sum(suspects.map(({ chance }) => chance));
  while (signs.length < MAX_SIGNS) {
    const candidates = tallyDisagreements(unexplained).map((tally) => {
      const allowed =
        tally.one.field === tally.other.field
          ? allowedAlone(fields, tally, all)
          : allowedTogether(fields, tally, expected);
      return { ...tally, allowed };
    });
    // The strongest sign's pairs are removed, so that their other differences do not become signs too.
    const plainest = maxBy(candidates, ({ pairs, allowed }) => pairs - allowed);
    if (!plainest || plainest.pairs <= 2 * plainest.allowed) break;
    const sign = { one: plainest.one, other: plainest.other, duplicates: plainest.allowed / plainest.pairs };
    signs.push(sign);
    unexplained = unexplained.filter(({ levels }) => !shows(levels, sign));
  }
  return signs;
}

const shows = (levels: Uint8Array, { one, other }: Sign) =>
  levels[one.field] === one.level && levels[other.field] === other.level;

/** The chance that rows this similar are duplicates, and not related non-matches. */
export const chanceOfTrueMatch = (levels: Uint8Array, signs: readonly Sign[]): number =>
  signs.reduce((least, sign) => (shows(levels, sign) ? Math.min(least, sign.duplicates) : least), 1);

interface Described {
  levels: Uint8Array;
  chance: number;
  disagreeing: number[];
  /** The share of what the rows tell that agrees. */
  agreement: number;
  isAtOneAddress: boolean;
}

function describe(fields: readonly Field[], { levels, chance }: Suspect): Described {
  const disagreeing: number[] = [];
  let [agreeing, compared, isAtOneAddress] = [0, 0, false];
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at];
    if (levels[at] === MISSING) continue;
    compared += field.bits;
    if (disagrees(levels[at])) disagreeing.push(at);
    else {
      agreeing += field.bits;
      isAtOneAddress ||= field.isAddress;
    }
  }
  return { levels, chance, disagreeing, agreement: agreeing / compared, isAtOneAddress };
}

type Tally = Pick<Sign, "one" | "other"> & Record<"pairs" | "agreement" | "atOneAddress", number>;

function tallyDisagreements(suspects: readonly Described[]): Tally[] {
  const tallies = new Map<number, Tally>();
  for (const { levels, chance, disagreeing, agreement, isAtOneAddress } of suspects) {
    for (const one of disagreeing) {
      for (const other of disagreeing) {
        if (other < one) continue;
        const key = ((one * levels.length + other) * MISSING + levels[one]) * MISSING + levels[other];
        const tally = tallies.get(key) ?? {
          one: { field: one, level: levels[one] },
          other: { field: other, level: levels[other] },
          pairs: 0,
          agreement: 0,
          atOneAddress: 0,
        };
        tallies.set(key, tally);
        tally.pairs += chance;
        tally.agreement += chance * agreement;
        tally.atOneAddress += isAtOneAddress ? chance : 0;
      }
    }
  }
  return [...tallies.values()];
}

function allowedAlone(fields: readonly Field[], { one, pairs }: Tally, all: number): number {
  return isName(fields[one.field]) && pairs > Math.max(2, MAX_RENAMED * all) ? 0 : pairs;
}

function allowedTogether(fields: readonly Field[], tally: Tally, expected: Expectation): number {
  const { one, other, pairs } = tally;
  const both = [fields[one.field], fields[other.field]];
  const agreement = tally.agreement / pairs;
  const areHousemates = both.some(isName) && tally.atOneAddress > pairs / 2;
  if (agreement >= MOSTLY && !both.some(isFixed) && !areHousemates) return pairs;
  return CLUSTERING * expected(one, other) + (agreement >= NEARLY_ALL ? 1 : 0);
}

/** A birthday or an amount does not change with time, as an address does. */
const isFixed = ({ column: { role } }: Field) => role === "date" || role === "measurement";

const isName = (field: Field) => field.column.role === "name" && !field.isAddress;
