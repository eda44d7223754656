import * as z from "zod";
import { groupBy } from "../basics/lists.ts";
import type { Profile } from "../profile/profile.ts";
import type { Settled } from "./settle.ts";
import { DIMENSIONS } from "./vocabulary.ts";

/** The cells that exactly these findings flag. From these, flagged cells can be counted for any choice of findings. */
export const Overlap = z.object({
  dimension: z.enum(DIMENSIONS),
  /** Left out for what holds in every column that has no entries of its own. */
  column: z.string().optional(),
  findings: z.array(z.string()),
  cells: z.int(),
});
export type Overlap = z.infer<typeof Overlap>;

export function overlapsOf(settled: readonly Settled[], table: Profile): Overlap[] {
  const flagging = settled.filter(({ flags }) => flags.rows.length > 0);
  return [...groupBy(flagging, ({ finding }) => finding.dimension)].flatMap(([dimension, members]) => {
    if (!dimension) return [];
    const onRows = members.filter(({ flags }) => flags.columns.length === 0);
    const onCells = members.flatMap((member) => member.flags.columns.map(({ name }) => ({ name, member })));
    const byColumn = [...groupBy(onCells, ({ name }) => name)].flatMap(([column, own]) =>
      partition([...onRows, ...own.map(({ member }) => member)], table.rows).map((part) => ({
        ...part,
        column,
      })),
    );
    return [...partition(onRows, table.rows), ...byColumn].map((part) => ({ dimension, ...part }));
  });
}

function partition(members: readonly Settled[], rows: number): { findings: string[]; cells: number }[] {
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
