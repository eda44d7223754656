import { sum } from "../basics/lists.ts";
import { EVEN_ODDS } from "../layers/dupes/fuzzy/model.ts";
import { isRowNumber } from "../profile/structure.ts";
import type { RowNames } from "./decisions.ts";
import type { StepContext } from "./definition.ts";
import type { DraftColumn } from "./draft.ts";
import { type Group, groupsOf } from "./groups.ts";
import type { FixStep } from "./step.ts";
import { survivorsOf } from "./steps/merge.ts";

/** A group is worth a look if its weakest link is nearer to even odds than to certainty. */
const DOUBTFUL_BELOW = (EVEN_ODDS + 100) / 2;
/** How far below the cut the nearest rows that stay apart are looked for. */
const NEAR_MISS_REACH = 10;

type Merge = Extract<FixStep, { type: "merge" }>;

export interface ReviewedGroup extends Omit<Group, "rows"> {
  isDoubtful: boolean;
  records: (RowNames & { line: number; cells: (string | null)[] })[];
  merged: (string | null)[];
}

export interface MergeReview {
  /** The matched ones first, in the order of every list of cells. */
  columns: { name: string; isMatched: boolean }[];
  rows: { in: number; out: number };
  groups: number;
  doubtful: number;
  /** The place of the group, which is the one asked for unless there are fewer. */
  at: number;
  group?: ReviewedGroup;
}

const isDoubtful = ({ isDecided, score }: Omit<Group, "rows">): boolean =>
  !isDecided && score < DOUBTFUL_BELOW;

/** What a merge would do, and one of its groups. The undecided come first, the weakest of them at the front. */
export async function reviewOf(step: Merge, place: number, context: StepContext): Promise<MergeReview> {
  const { draft } = context;
  const groups = (await groupsOf(step, context)).sort(
    (a, b) => Number(a.isDecided) - Number(b.isDecided) || a.score - b.score,
  );
  const matched = draft.columns.filter((column) =>
    step.columns.some((name) => draft.column(name) === column),
  );
  const columns = [...matched, ...draft.columns.filter((column) => !matched.includes(column))];

  const at = Math.max(0, Math.min(place, groups.length - 1));

  async function reviewed(group: Group): Promise<ReviewedGroup> {
    const survivors = await survivorsOf([group], step.keep, context);
    const { rows, ...standing } = group;
    return {
      ...standing,
      isDoubtful: isDoubtful(group),
      records: rows.map((row) => ({
        line: draft.source.lines[row],
        cells: columns.map((column) => column.at(row)),
        key: keyIn(matched, row),
        wholeKey: keyIn(columns, row),
      })),
      merged: columns.map((column) => survivors[draft.columns.indexOf(column)].textAt(rows[0])),
    };
  }
  return {
    columns: columns.map((column) => ({ name: column.name, isMatched: matched.includes(column) })),
    rows: { in: draft.rows.length, out: draft.rows.length - sum(groups.map(({ rows }) => rows.length - 1)) },
    groups: groups.length,
    doubtful: groups.filter(isDoubtful).length,
    at,
    group: groups.length > 0 ? await reviewed(groups[at]) : undefined,
  };
}

function keyIn(columns: readonly DraftColumn[], row: number) {
  const lasting = columns.filter(({ source }) => !isRowNumber(source));
  return Object.fromEntries(
    (lasting.length > 0 ? lasting : columns).map((column) => [column.name, column.at(row)]),
  );
}

/** Two rows that stay apart, and that a slightly lower cut would merge. Their texts are those of the matched columns. */
export async function nearestMiss(step: Merge, context: StepContext) {
  const cut = step.score ?? EVEN_ODDS;
  const leaders = new Map(
    (await groupsOf(step, context)).flatMap(({ rows }) => rows.map((row) => [row, rows[0]] as const)),
  );
  const leaderOf = (row: number) => leaders.get(row) ?? row;
  const looser = await groupsOf({ ...step, score: Math.max(0, cut - NEAR_MISS_REACH) }, context);
  for (const { rows } of looser.sort((a, b) => Math.abs(a.score - cut) - Math.abs(b.score - cut))) {
    const other = rows.find((row) => leaderOf(row) !== leaderOf(rows[0]));
    if (other === undefined) continue;
    const textsOf = (row: number) => step.columns.flatMap((name) => context.draft.column(name).at(row) ?? []);
    return [textsOf(rows[0]), textsOf(other)];
  }
  return undefined;
}
