import { filter } from "../../basics/indices.ts";
import { groupBy } from "../../basics/lists.ts";
import { count, quoteAll } from "../../basics/wording.ts";
import type { Detection } from "../../findings/detection.ts";
import { rowsIn } from "../../profile/basic.ts";
import type { Profile } from "../../profile/profile.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { bar, suchAs } from "../explain.ts";
import { unexplained } from "../unexplained.ts";
import { type Detector, faultsOf } from "./fault.ts";

/** A column with more gaps than this is optional. */
const MAX_GAPS = 0.02;
/** The id that a table begins with is meant for every row. */
const MAX_GAPS_IN_ID = 0.5;
/** Two columns may have a gap or two in the same rows by chance. */
const MIN_SHARING = { columns: 3, orRows: 3 };
const SHOWN_COLUMNS = 8;
/** Where more columns than this have a few gaps, gaps are usual in the table. */
const MAX_COLUMNS_WITH_GAPS = 3;

export const missing: Detector = {
  kind: "missing",
  importance: "low",
  phrase: () => [
    "is blank, though the column is otherwise filled",
    "are blank, though the column is otherwise filled",
  ],
  find({ table, column }) {
    // A column of nothing but `NA` is not otherwise filled.
    if (rowsIn(column, column.placeholders) > column.present) return new Map();
    const codes = [NULL, ...column.blanks].filter((code) => column.counts[code] > 0);
    const isId = column === table.columns[0] && column.role === "identifier";
    return faultsOf(
      rowsIn(column, codes) <= (isId ? MAX_GAPS_IN_ID : MAX_GAPS) * table.rows ? codes : [],
      () => ({
        standing: "housekeeping",
      }),
    );
  },
  narrow(rows, { table, column }) {
    // A row that lacks fields has its own finding.
    const short = new Set(table.flaws.shortRows);
    const categories = table.columns.filter((other) => other !== column && other.role === "category");
    return filter(unexplained(rows, categories), (row) => !short.has(row));
  },
};

/** Several columns with gaps in the very same rows have one cause, and get one finding. */
export function withSharedGaps(detections: readonly Detection[], table: Profile): Detection[] {
  const sharing = groupBy(detections, (detection) =>
    detection.kind === "missing" ? detection.flags.rows.join() : detection,
  );
  const merged = [...sharing.values()].flatMap((group) => {
    const isShared =
      group.length >= MIN_SHARING.columns ||
      (group.length > 1 && group[0].flags.rows.length >= MIN_SHARING.orRows);
    return isShared ? sharedGap(group) : group;
  });
  // A file that writes a token for no value has left its gaps on purpose.
  const areUsual =
    merged.filter(({ kind }) => kind === "missing").length > MAX_COLUMNS_WITH_GAPS ||
    Boolean(table.read.nulls?.length);
  return merged.map((detection) =>
    areUsual && detection.kind === "missing" ? { ...detection, standing: "note" } : detection,
  );
}

function sharedGap(group: readonly Detection[]): Detection {
  const names = group.flatMap(({ columns }) => columns);
  return {
    ...group[0],
    columns: names,
    flags: { rows: group[0].flags.rows, columns: group.flatMap(({ flags }) => flags.columns) },
    explain: (rows, cite) => ({
      headline: `${count(rows.length, "row lacks", "rows lack")} ${quoteAll(names)}, which are otherwise filled`,
      example: `${suchAs(rows)}${cite(rows[0])}.`,
      evidence: {
        kind: "bars",
        of: "rows",
        bars: names.slice(0, SHOWN_COLUMNS).map((name) => bar(name, rows.length, true)),
      },
    }),
  };
}
