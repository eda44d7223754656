import * as z from "zod";
import type { Progress } from "../../basics/progress.ts";
import { count, quoteAll } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { requireColumn } from "../../table/lookup.ts";
import { defineLayer } from "../layer.ts";
import { SomeColumns } from "../settings.ts";
import { detectDuplicates } from "./detect.ts";
import { sameEntities } from "./entities.ts";
import { comparable, type Duplicates, equalRows } from "./exact.ts";
import { duplicatesOf, matchRows } from "./fuzzy/fuzzy.ts";
import { BEST_INEXACT } from "./fuzzy/model.ts";
import { repeatedKeys } from "./keys.ts";
import { repeatedRows } from "./repeats.ts";

export const DupeEntry = z.strictObject({
  columns: SomeColumns,
  match: z.enum(["exact", "fuzzy"]).default("exact").describe("Match"),
  score: z
    .number()
    .min(0)
    .max(100)
    .optional()
    .describe("Lowest score of a fuzzy match; left out, it is learnt"),
  caseSensitive: z.boolean().default(false).describe("Case-sensitive"),
});

/** The rows that match in some columns, as an entry says to match them. */
export async function duplicatesIn(
  columns: readonly ColumnProfile[],
  { match, score, caseSensitive }: Omit<z.infer<typeof DupeEntry>, "columns">,
  progress: Progress,
): Promise<Duplicates> {
  return match === "exact" || (score ?? 0) > BEST_INEXACT
    ? equalRows(columns.map((column) => comparable(column, caseSensitive)))
    : duplicatesOf(await matchRows(columns, progress, { cut: score }), columns, caseSensitive);
}

export const dupes = defineLayer({
  name: "dupes",
  title: "Duplicates",
  about:
    "Finds rows that occur twice, ids that different rows share, and the same person or thing under two spellings.",
  dimension: "uniqueness",
  settings: z.array(DupeEntry),

  async auto(context) {
    const rows = repeatedRows(context);
    const entities = await sameEntities(context, rows.copies);
    const keys = repeatedKeys(context, new Set([...rows.copies, ...entities.copies]));
    const inColumns = (what: string, columns: readonly ColumnProfile[]) =>
      columns.length > 0 ? `; ${what} ${quoteAll(columns.map(({ name }) => name))}` : "";
    return {
      detections: [...rows.detections, ...entities.detections, ...keys.detections],
      columns: context.table.columns,
      message: `Repeated rows${inColumns("repeats in", keys.columns)}${inColumns("near matches in", entities.columns)}.`,
    };
  },

  async manual({ table, progress }, entries) {
    const detections: Detection[] = [];
    const used = new Set<ColumnProfile>();
    for (const [at, entry] of entries.entries()) {
      const { columns: names, match } = entry;
      const columns = [
        ...new Set(names.map((name) => requireColumn(table.columns, name, `dupes[${at}].columns`))),
      ];
      detections.push(
        ...detectDuplicates(await duplicatesIn(columns, entry, progress), { kind: match, columns }),
      );
      for (const column of columns) used.add(column);
    }
    return { detections, columns: [...used], message: `Matches as set, in ${count(used.size, "column")}.` };
  },
});
