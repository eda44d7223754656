import * as z from "zod";
import { count, quoteAll } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { requireColumn } from "../../table/lookup.ts";
import { defineLayer } from "../layer.ts";
import { SomeColumns } from "../settings.ts";
import { detectDuplicates } from "./detect.ts";
import { comparable, equalRows } from "./exact.ts";
import { repeatedKeys, repeatedRows } from "./repeats.ts";

const DupeEntry = z.strictObject({
  columns: SomeColumns,
  match: z.enum(["exact", "fuzzy"]).default("exact").describe("Match"),
  score: z
    .number()
    .min(0)
    .max(100)
    .optional()
    .describe("Lowest score of a fuzzy match; left out, it is learnt"),
  caseSensitive: z.boolean().default(false).describe("Tell capitals from small letters"),
});

export const dupes = defineLayer({
  name: "dupes",
  title: "Duplicates",
  about:
    "Finds rows that occur twice, ids that different rows share, and the same person or thing under two spellings.",
  dimension: "uniqueness",
  settings: z.array(DupeEntry),

  async auto(context) {
    const rows = await repeatedRows(context);
    const keys = await repeatedKeys(context, rows.copies);
    const inKeys =
      keys.columns.length > 0 ? `, and repeats in ${quoteAll(keys.columns.map(({ name }) => name))}` : "";
    return {
      detections: [...rows.detections, ...keys.detections],
      columns: context.table.columns,
      message: `Repeated rows${inKeys}.`,
    };
  },

  async manual({ table, engine }, entries) {
    const detections: Detection[] = [];
    const used = new Set<ColumnProfile>();
    for (const [at, { columns: names, match, caseSensitive }] of entries.entries()) {
      const columns = [
        ...new Set(names.map((name) => requireColumn(table.columns, name, `dupes[${at}].columns`))),
      ];
      const found = await equalRows(
        engine,
        columns.map((column) => comparable(column, caseSensitive)),
      );
      detections.push(...detectDuplicates(found, { kind: match, columns }));
      for (const column of columns) used.add(column);
    }
    return { detections, columns: [...used], message: `Matches as set, in ${count(used.size, "column")}.` };
  },
});
