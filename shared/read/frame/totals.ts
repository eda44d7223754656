import { lazy, maxBy, sum } from "../../basics/lists.ts";
import type { Flaws } from "../table.ts";
import { type Figures, figuresOf, Tally } from "./figures.ts";
import type { Lines } from "./lines.ts";
import { addsUp, claimsOf, isMeasure, oddness, oddsOfTotal, SIGN_ODDS } from "./odds.ts";

const MIN_ODDS = 3;
/** A total may be followed by its average, minimum and the like. */
const CLOSING_ROWS = 5;
/** A longer table is added up only if its first rows hold subtotals, or a last row is far larger than they. */
const PROBED_ROWS = 500;
/** Amid a table, a total of more groups than this is not sought. */
const MAX_GROUPS = 60;
/** Where so many more rows nearly add up than do, they are records. */
const MAX_WRONG = 5;

interface Totals {
  totals: number[];
  wrong?: Flaws["wrongTotal"];
  /** The one total, if nothing but a sum that may be chance tells it from a record. */
  doubtful?: number;
}

interface Walked extends Totals {
  odds: number;
  groups: number;
  /** The one total, if it may add up by chance. */
  lone?: number;
}

/** Some rows in a run, with a tally for each column of numbers. */
type Group = Tally[];

/** Finds the totals and subtotals among `rows`, by their arithmetic. */
export function findTotals(lines: Lines, rows: Int32Array): Totals {
  const columns = figuresOf(lines);
  if (columns.length === 0) return { totals: [] };
  const closing = Math.max(1, rows.length - CLOSING_ROWS);
  const probed = rows.subarray(0, PROBED_ROWS);

  // A subtotal may be weak evidence by itself. Together they must be strong, and divide the table to its end.
  const bySubtotals = (walked: Int32Array) =>
    walk(lines, columns, walked, (at) => (at > 0 ? SIGN_ODDS : Infinity));
  const byClosing = lazy(() =>
    walk(lines, columns, rows, (at) => (at < closing ? Infinity : MIN_ODDS + Number(at < rows.length - 1))),
  );
  if (bySubtotals(probed).groups > 1) {
    const found = bySubtotals(rows);
    const reachesEnd = Math.max(found.totals.at(-1) ?? 0, found.wrong?.row ?? 0) >= rows[closing];
    // A total that adds up only with the subtotals counted in shows that they are records.
    const isRefuted = found.wrong !== undefined && byClosing().totals.includes(found.wrong.row);
    const minOdds = MIN_ODDS + (Math.log10(rows.length) * found.groups) / 2;
    if (reachesEnd && !isRefuted && found.odds >= minOdds) return found;
  }
  if (rows.length > PROBED_ROWS && !endsLarge(columns, rows, probed)) return { totals: [] };
  const { totals, wrong, lone } = byClosing();
  if (lone === undefined) return { totals, wrong };
  const isLikeRecord = (row: number) => oddness(lines, row) === 0;
  // Where the records go on below it, its sum is chance.
  const next = rows.find((row) => row > lone);
  if (next !== undefined && !totals.includes(next) && isLikeRecord(next)) return { totals: [], wrong };
  return { totals, wrong, doubtful: isLikeRecord(lone) ? lone : undefined };
}

function endsLarge(columns: readonly Figures[], rows: Int32Array, probed: Int32Array): boolean {
  return columns.some(({ valueAt }) => {
    const half = sum(Array.from(probed, (row) => Math.abs(valueAt(row)) || 0)) / 2;
    const isLarge = (row: number) => Math.abs(valueAt(row)) > half;
    // A running number ends large too, but so do the rows before its last.
    return (
      rows.subarray(-CLOSING_ROWS).some(isLarge) &&
      !rows.subarray(-2 * CLOSING_ROWS, -CLOSING_ROWS).every(isLarge)
    );
  });
}

const merged = (a: Group, b: Group): Group => a.map((tally, at) => tally.plus(b[at]));

/** Goes down the rows, adding up the records, and holds each row against the sums so far. */
function walk(
  lines: Lines,
  columns: readonly Figures[],
  rows: Int32Array,
  minOddsAt: (at: number) => number,
): Walked {
  const found: Walked = { totals: [], odds: 0, groups: 0 };
  const closed: Group[] = [];
  let open: Group | undefined;
  /** In a series that doubles, every row is the sum of those above. */
  let lastSum = -1;
  let wrongTotals = 0;

  for (const [at, row] of rows.entries()) {
    const minOdds = minOddsAt(at);
    const claimsOn = (group: Group) => claimsOf(columns, row, group);
    if (!open && closed.length > 0 && isMeasure(lines, claimsOn(closed[closed.length - 1]))) {
      found.totals.push(row);
      continue;
    }
    const most = at < rows.length - CLOSING_ROWS ? MAX_GROUPS : closed.length;
    const candidates =
      minOdds === Infinity ? [] : open ? [{ group: open, taken: 0 }] : lastGroups(closed.slice(-most));
    const weighed = candidates.map((candidate) => ({
      ...candidate,
      ...oddsOfTotal(lines, claimsOn(candidate.group)),
    }));
    const best = maxBy(
      weighed.filter(({ odds }) => odds >= minOdds),
      ({ odds, wrong }) => (wrong ? 0 : odds),
    );
    if (best && lastSum !== at - 1) {
      if (best.wrong && ++wrongTotals > found.totals.length + MAX_WRONG)
        return { totals: [], odds: 0, groups: 0 };
      if (best.wrong) found.wrong ??= best.wrong;
      else found.totals.push(row);
      found.lone = best.mayBeChance && found.totals.length === 1 ? row : undefined;
      found.odds += best.odds;
      found.groups += Number(open !== undefined);
      closed.splice(closed.length - best.taken, best.taken, best.group);
      open = undefined;
      continue;
    }
    if (
      open &&
      minOddsAt(at + 1) < Infinity &&
      claimsOn(open).some((claim) => claim.tally.terms > 2 && addsUp(claim))
    )
      lastSum = at;
    open ??= columns.map(() => new Tally());
    for (let column = 0; column < columns.length; column++) open[column].add(columns[column].valueAt(row));
  }
  return found;
}

/** What a row straight after a total could sum: the last group, the last two, and so on. */
function lastGroups(closed: readonly Group[]): { group: Group; taken: number }[] {
  const candidates: { group: Group; taken: number }[] = [];
  for (const group of closed.toReversed()) {
    const last = candidates.at(-1);
    candidates.push({ group: last ? merged(last.group, group) : group, taken: candidates.length + 1 });
  }
  return candidates;
}
