import * as z from "zod";
import { groupBy } from "../basics/lists.ts";
import type { Profile } from "../profile/profile.ts";
import type { FinalFinding } from "./finalize.ts";
import { DIMENSIONS } from "./vocabulary.ts";

/**
 * The number of cells that these findings flag and no others do. Flagged cells can be counted from these for any
 * set of findings.
 */
export const Overlap = z.object({
  dimension: z.enum(DIMENSIONS),
  /** Left out for what holds in every column that has no entries of its own. */
  column: z.string().optional(),
  findings: z.array(z.string()),
  cells: z.int(),
});
export type Overlap = z.infer<typeof Overlap>;

export function overlapsOf(finalized: readonly FinalFinding[], table: Profile): Overlap[] {
  const flagging = finalized.filter(({ flags }) => flags.rows.length > 0);
  return [...groupBy(flagging, ({ finding }) => finding.dimension)].flatMap(([dimension, members]) => {
    if (!dimension) return [];
    const onRows = members.filter(({ flags }) => flags.columns.length === 0);
    const onCells = members.flatMap((member) => member.flags.columns.map(({ name }) => ({ name, member })));
    const byColumn = [...groupBy(onCells, ({ name }) => name)].flatMap(([column, onColumn]) =>
      partition([...onRows, ...onColumn.map(({ member }) => member)], table.rows).map((part) => ({
        ...part,
        column,
      })),
    );
    return [...partition(onRows, table.rows), ...byColumn].map((part) => ({ dimension, ...part }));
  });
}

function partition(members: readonly FinalFinding[], rows: number): { findings: string[]; cells: number }[] {
  const parts = [{ findings: [] as string[], cells: 0 }];
  const partOfRow = new Int32Array(members.length > 0 ? rows : 0);
  for (const { finding, flags } of members) {
    const successors: number[] = [];
    for (const row of flags.rows) {
      const from = partOfRow[row];
      successors[from] ??= parts.push({ findings: [...parts[from].findings, finding.id], cells: 0 }) - 1;
      partOfRow[row] = successors[from];
      parts[from].cells--;
      parts[successors[from]].cells++;
    }
  }
  return parts.filter(({ cells }) => cells > 0);
}
