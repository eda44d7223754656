import { hashOf } from "../basics/hash.ts";
import { groupBy } from "../basics/lists.ts";
import type { Profile } from "../profile/profile.ts";
import { citeIn } from "./cite.ts";
import type { Detection, Flags } from "./detection.ts";
import { excerptOf } from "./excerpt.ts";
import { type Illustration, placeOfMarks, type StoredFinding, subjectOf } from "./finding.ts";

const EXAMPLE_ROWS = 10;
/** Past this a finding keeps one mark for all of them, and accepting it covers exactly that set. */
const MAX_MARKS = 2000;
/** The shares of the rows at which each further step of reach begins. */
const REACH_SHARES = [0.001, 0.01, 0.1, 0.5];

export const reachOfShare = (share: number): number =>
  1 + REACH_SHARES.filter((step) => share >= step).length;

const reachOfRows = (flagged: number, rows: number) => reachOfShare(flagged / rows);

/** The same steps by the number of rows. */
const REACH_COUNTS = [5, 30, 300, 3000];

/** By share alone, one cell of a small table would outweigh hundreds in a large one. */
function reachInAuto(flagged: number, rows: number): number {
  const byCount = 1 + REACH_COUNTS.filter((step) => flagged >= step).length;
  return Math.floor((reachOfRows(flagged, rows) + byCount) / 2);
}

export interface FinalFinding {
  finding: StoredFinding;
  illustration: Illustration;
  flags: Flags;
}

/** The marks that the user has accepted for a kind of finding in some columns. */
export type AcceptedMarks = (place: string) => ReadonlySet<string>;

/**
 * Gives each detection of a run its id and its words. One that was partly accepted before becomes two findings,
 * so that the acceptance cannot hide what is new.
 */
export function finalizerOf(
  table: Profile,
  dataset: string,
  accepted: AcceptedMarks,
  previous?: { date: string; findings: readonly StoredFinding[] },
): (detection: Detection) => FinalFinding[] {
  const repeats = new Map<string, number>();
  const earlier = groupBy(previous?.findings ?? [], subjectOf);
  const withPast = (final: FinalFinding, { seen }: Detection): FinalFinding => {
    const before = earlier.get(subjectOf(final.finding));
    if (!before) return final;
    const known = new Set(before.flatMap(({ marks }) => marks));
    // A very large finding keeps one mark for all its values.
    const isComparable =
      typeof seen !== "string" && before.every(({ rows, marks }) => rows <= MAX_MARKS || marks.length > 1);
    const newRows = isComparable
      ? final.flags.rows.filter((row) => !known.has(hashOf([seen(row)]))).length
      : undefined;
    return { ...final, finding: { ...final.finding, since: before[0].since ?? previous?.date, newRows } };
  };
  return (detection) => split(detection).map((final) => withPast(final, detection));

  function split(detection: Detection): FinalFinding[] {
    const name = hashOf([
      dataset,
      detection.layer,
      detection.kind,
      detection.subject ?? null,
      ...detection.columns,
    ]);
    const repeat = repeats.get(name) ?? 0;
    repeats.set(name, repeat + 1);
    const problem = repeat === 0 ? name : hashOf([name, repeat]);

    const { seen, flags } = detection;
    if (typeof seen === "string")
      return [finalizeRows(detection, table, problem, problem, flags.rows, [hashOf([seen])])];
    const known = accepted(
      placeOfMarks({ ...detection, ...detection.facts, columns: [...detection.columns] }),
    );
    const marks = Array.from(flags.rows, (row) => hashOf([seen(row)]));
    const part = (id: string, belongs: (mark: string) => boolean) =>
      finalizeRows(
        detection,
        table,
        problem,
        id,
        flags.rows.filter((_, at) => belongs(marks[at])),
        marks.filter(belongs),
      );
    const isOld = (mark: string) => known.has(mark);
    return marks.some(isOld) && !marks.every(isOld)
      ? [part(problem, isOld), part(hashOf([problem, "new"]), (mark) => !isOld(mark))]
      : [part(problem, () => true)];
  }
}

function finalizeRows(
  detection: Detection,
  table: Profile,
  problem: string,
  id: string,
  rows: Int32Array,
  allMarks: string[],
): FinalFinding {
  const { layer, kind, columns, facts, importance, standing, dimension, isFatal } = detection;
  const { headline, example, evidence } = detection.explain(rows, citeIn(table));
  const flags = { ...detection.flags, rows };
  const marks = [...new Set(allMarks)].sort();
  return {
    finding: {
      id,
      layer,
      kind,
      ...facts,
      columns: [...columns],
      rows: rows.length,
      headline,
      message: headline + example,
      importance,
      standing,
      reach: detection.reach ?? (detection.isAuto ? reachInAuto : reachOfRows)(rows.length, table.rows),
      dimension,
      isFatal,
      problem,
      marks: marks.length > MAX_MARKS ? [hashOf(marks)] : marks,
    },
    illustration: { evidence, examples: excerptOf(table, flags, 0, EXAMPLE_ROWS) },
    flags,
  };
}

/** The acceptances by which a stored run's findings were split in two. */
export function splitsOf({ findings }: { findings: readonly StoredFinding[] }): AcceptedMarks {
  const isSplit = ({ id }: StoredFinding) =>
    findings.some((other) => other.problem === id && other.id !== id);
  const acceptedParts = groupBy(findings.filter(isSplit), placeOfMarks);
  return (place) => new Set(acceptedParts.get(place)?.flatMap(({ marks }) => marks));
}
